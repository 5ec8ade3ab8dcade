# Replace this with the simplest program that is surely right. It may be slow.
raise SystemExit("the oracle is still to be written")
