"""The pages that show a ranking: leaderboard.md and the static report."""
