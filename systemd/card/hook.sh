#!/bin/sh
# cmdline.txt runs this once, as root. It hands the install to a unit, which every boot starts
# until the install is done, and takes itself out of cmdline.txt.
set -eu
here=$(dirname "$0")

install -m 644 "$here/companion-card.service" /etc/systemd/system/
systemctl enable companion-card.service
sync
# An older Imager's own script has this boot to itself, and restarts the Pi after it.
if grep -q 'firstrun\.sh' /proc/cmdline; then exit; fi
sed -i 's| systemd\.run=[^ ]*/hook\.sh .*kernel-command-line\.service||' "$here/../cmdline.txt"
sync
systemctl start --no-block companion-card.service
