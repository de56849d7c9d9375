"""What all our networks share: the device, the training loop and export."""
