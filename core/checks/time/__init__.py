"""What the timeline check reads in prose and in facts."""
