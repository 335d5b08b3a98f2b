"""What is kept on disk: games, teams, rule sets and clips, and the reading of users' files."""
