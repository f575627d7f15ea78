#!/bin/sh
# console.sh off|on: keeps the text console from drawing over a framebuffer display.
set -eu

# The service leaves this file if its display is a framebuffer.
[ -e /run/resistance-companion/framebuffer ] || exit 0
bound=1
[ "$1" = on ] || bound=0
for console in /sys/class/vtconsole/vtcon*; do
    if grep -qs 'frame buffer' "$console/name"; then echo $bound >"$console/bind"; fi
done
