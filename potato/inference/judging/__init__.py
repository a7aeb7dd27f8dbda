"""The judge: calibrated yes-or-no questions about a text. Each task is one file in tasks/."""
