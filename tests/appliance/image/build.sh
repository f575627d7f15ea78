#!/bin/sh
# build.sh MIRROR FOLDER, as root. FOLDER holds lgpio's source, wheels/ and old.tar, and is given a
# kernel and two disks: blank.img, and old.img, on which the release in old.tar is installed. What
# that release left on the boot partition is in old-boot/.
set -eu
mirror=$1
here=$(cd "$(dirname "$0")" && pwd)
cd "$2"
umask 022
# The roots belong to root, so whoever called this could not clear them away.
trap 'wait; rm -rf --one-file-system compiler root' EXIT

bootstrap() {
    folder=$1
    shift
    mmdebstrap --variant=apt --dpkgopt=force-unsafe-io --include="$*" \
        --dpkgopt='path-exclude=/usr/share/doc/*' trixie "$folder" "$mirror"
}

compile() {
    bootstrap compiler linux-headers-amd64 linux-source make gcc libc6-dev swig python3-dev \
        python3-setuptools xz-utils
    mkdir compiler/build
    cp "$here/compile.sh" "$here/pi_board.c" lgpio-*.tar.gz compiler/build/
    chroot compiler sh /build/compile.sh
}

make_disk() { mke2fs -q -t ext4 -d root "$1" 6G; }

compile &
compiling=$!
# Three lines of what Raspberry Pi OS Lite has, one for the tests, and one of what the installer would
# take too long to unpack under emulation.
bootstrap root linux-image-amd64 systemd-sysv udev dbus kmod iproute2 procps cloud-init netplan.io \
    network-manager wpasupplicant wireless-regdb alsa-utils bluez ca-certificates dnsmasq-base iw \
    nftables polkitd libasound2t64 python3-spidev python3-venv sudo tzdata \
    apt-utils busybox tcpdump \
    chromium cage fonts-unifont
wait $compiling

# What stands in for the internet: the rest of the installer's packages, and the wheels.
internet=root/srv/internet
mkdir -p $internet/debs/partial
chroot root apt-get update -qq
chroot root apt-get install -qq --download-only --no-install-recommends \
    -o Dir::Cache::Archives=/srv/internet/debs -o APT::Sandbox::User=root \
    espeak-ng fonts-roboto-unhinted node-tweetnacl python3-evdev
chroot root sh -c 'cd /srv/internet/debs && apt-ftparchive packages . >Packages'
rm -r root/var/lib/apt/lists/*
cp -R wheels $internet/
(cd wheels && for wheel in *; do echo "<a href='$wheel'>$wheel</a>"; done) \
    >$internet/wheels/index.html
use_internet_at() {
    echo "deb [trusted=yes] $1/debs ./" >root/etc/apt/sources.list
    printf '[global]\nno-index = true\nfind-links = %s\ntrusted-host = internet.test\n' \
        "$1/wheels/" >root/etc/pip.conf
}
use_internet_at http://internet.test

kernel=$(ls root/lib/modules)
install -D -t "root/lib/modules/$kernel/extra" compiler/build/out/*.ko
chroot root depmod "$kernel"
dpkg --root=root --install compiler/build/out/lgpio.deb
cp root/boot/vmlinuz-* kernel
cp root/boot/initrd.img-* initrd

# As on Raspberry Pi OS.
chroot root groupadd --system --force gpio
chroot root groupadd --system --force i2c
cat >root/etc/udev/rules.d/99-pi.rules <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
END
mkdir root/boot/firmware
echo 'LABEL=bootfs /boot/firmware vfat defaults 0 2' >root/etc/fstab
cat >root/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg <<'END'
datasource_list: [NoCloud, None]
datasource:
  NoCloud:
    seedfrom: file:///boot/firmware
system_info:
  network:
    renderers: [netplan]
    activators: [netplan]
END
for unit in cloud-init-main cloud-init-local; do
    mkdir root/etc/systemd/system/$unit.service.d
    printf '[Unit]\nRequiresMountsFor=/boot/firmware\n' >root/etc/systemd/system/$unit.service.d/card.conf
done
chroot root systemctl mask systemd-networkd.service systemd-networkd-wait-online.service

echo table >root/etc/hostname
echo '127.0.0.1 localhost table' >root/etc/hosts
: >root/etc/resolv.conf
cat >root/etc/systemd/system/board.service <<'END'
[Unit]
Description=Simulated pins, radios and sound card
DefaultDependencies=no
After=systemd-remount-fs.service
Before=sysinit.target cloud-init-local.service

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=mount -t 9p -o trans=virtio,ro guest /mnt
ExecStart=sh /mnt/board.sh
END
cat >root/etc/systemd/system/agent.service <<'END'
[Unit]
Description=Does what the tests ask
DefaultDependencies=no
After=board.service

[Service]
ExecStart=python3 /mnt/agent.py
StandardError=journal+console
END
chroot root systemctl add-wants sysinit.target board.service agent.service
# Left to itself it would be card 0.
echo 'options snd-usb-audio index=1' >root/etc/modprobe.d/speaker.conf
make_disk blank.img

use_internet_at file:///srv/internet
touch root/boot/firmware/config.txt
mkdir root/root/old
tar -xf old.tar -C root/root/old
unshare --mount --pid --fork --mount-proc="$PWD/root/proc" \
    env -i PATH=/usr/sbin:/usr/bin chroot root /root/old/systemd/install.sh --no-voice
use_internet_at http://internet.test
mkdir old-boot
install -m 644 root/boot/firmware/* old-boot/
rm root/boot/firmware/*
make_disk old.img
