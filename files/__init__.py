"""What a GM brings into a campaign as files, and takes away."""
