#!/bin/sh
# Runs early in each boot, and gives the guest a Pi's parts.
set -eu

modprobe -a pi_board gpio-sim uhid hid-generic evdev snd-dummy
modprobe mac80211_hwsim radios=4

mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/header
mkdir -p $chip/bank
echo 58 >$chip/bank/num_lines
echo pinctrl-bcm2711 >$chip/bank/label
echo 1 >$chip/live

# The first radio is the Pi's. The others are out of its sight, and reach it only over the air.
radio=1
for owner in phone friend home; do
    ip netns add $owner
    iw phy phy$radio set netns name $owner
    radio=$((radio + 1))
done

# lgpio wakes 2,000 times a second, which would take all of an emulated processor. Services inherit
# this, which lets a timer run 10 ms late. The kernel still stamps each edge with its true time.
echo 10000000 >/proc/1/timerslack_ns
