# Counts the steps of a run and says which mutant is on. ../probe.rs describes its two files.
# Programs reuse the names of built-in functions, so none is called once the program has begun.
import os as gainsay_os

with open("gainsay-mutant") as gainsay_order:
    gainsay_mutant, gainsay_limit = map(int, gainsay_order.read().split())
gainsay_trace = gainsay_os.open("gainsay-trace", gainsay_os.O_WRONLY | gainsay_os.O_CREAT, 0o600)
gainsay_hits = [0] * 999999
gainsay_steps = gainsay_written = 0


def gainsay_site(site: int) -> int:
    global gainsay_steps, gainsay_written
    gainsay_steps = steps = gainsay_steps + 1
    if steps > gainsay_limit:
        gainsay_os.write(2, b"gainsay: too many steps")
        gainsay_os._exit(1)
    if not gainsay_mutant:
        gainsay_hits[site] = hits = gainsay_hits[site] + 1
        if not hits & (hits - 1) or steps > gainsay_written + gainsay_written // 8 + 64:
            gainsay_written = steps
            gainsay_os.write(gainsay_trace, b"%d %d %d\n" % (site, hits, steps))
    return gainsay_mutant
