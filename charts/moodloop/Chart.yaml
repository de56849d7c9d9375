apiVersion: v2
name: moodloop
description: "A co-creative design system: like a few designs, and the next ones are closer."
type: application
version: 0.1.0
appVersion: 0.1.0
# The preStop sleep action needs 1.30.
kubeVersion: ">=1.30.0-0"
