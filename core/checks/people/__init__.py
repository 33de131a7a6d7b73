"""What the checks on people, their belongings and their world share: who acts where, and in which time."""
