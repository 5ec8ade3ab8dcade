# The statement allows several answers, so replace this with a program that judges one.
# If there is only one right answer after all, delete this file.
raise SystemExit("several answers are right, and the checker is still to be written")
