"""`moodloop up`: every part of moodloop on one machine."""
