"""What every service stands on: settings, serving, credentials, jobs, stores and inference."""
