"""What a teacher needs: the static site, grading and worksheets."""
