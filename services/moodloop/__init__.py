"""moodloop: a co-creative design system."""
