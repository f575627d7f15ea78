"""Prints how many edges lgpio, with no filter, sees in one spike on a pin that no pad has."""

import sys
import time

import lgpio
from agent import pulse

SPARE = 14

chip, edges = lgpio.gpiochip_open(0), []
lgpio.gpio_claim_alert(chip, SPARE, lgpio.BOTH_EDGES, lgpio.SET_PULL_UP)
lgpio.callback(chip, SPARE, lgpio.BOTH_EDGES, lambda *edge: edges.append(edge))
time.sleep(1)
edges.clear()
pulse(SPARE, float(sys.argv[1]))
time.sleep(1)
print(len(edges))
