#!/bin/sh
# build.sh MIRROR FOLDER, as root. FOLDER holds lgpio's source, wheels/ and old.tar, and is given a
# kernel and two disks: blank.img, and old.img, on which the release in old.tar is installed.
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

make_disk() { mke2fs -q -t ext4 -d root "$1" 4G; }

compile &
compiling=$!
# The guest has no network, so the last two lines are what the installer would fetch.
bootstrap root linux-image-amd64 systemd-sysv udev dbus kmod busybox iproute2 procps \
    network-manager wpasupplicant wireless-regdb \
    alsa-utils bluez ca-certificates dnsmasq-base espeak-ng iw nftables polkitd libasound2t64 \
    fonts-unifont python3-evdev python3-spidev python3-venv
wait $compiling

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
install -D -m 644 /dev/null root/boot/firmware/config.txt

echo table >root/etc/hostname
echo '127.0.0.1 localhost table' >root/etc/hosts
: >root/etc/resolv.conf
printf '[global]\nno-index = true\nfind-links = /opt/wheels\n' >root/etc/pip.conf
cp -R wheels root/opt/
cat >root/etc/systemd/system/board.service <<'END'
[Unit]
Description=Simulated pins, radios and sound card
DefaultDependencies=no
After=local-fs.target
Before=sysinit.target

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=mount -t 9p -o trans=virtio,ro guest /mnt
ExecStart=sh /mnt/board.sh
END
cat >root/etc/systemd/system/agent.service <<'END'
[Unit]
Description=Does what the tests ask

[Service]
ExecStart=python3 /mnt/agent.py
StandardError=journal+console
END
chroot root systemctl add-wants multi-user.target board.service agent.service
# Left to itself it would be card 0.
echo 'options snd-usb-audio index=1' >root/etc/modprobe.d/speaker.conf
make_disk blank.img

mkdir root/root/old
tar -xf old.tar -C root/root/old
unshare --mount --pid --fork --mount-proc="$PWD/root/proc" \
    env -i PATH=/usr/sbin:/usr/bin chroot root /root/old/systemd/install.sh --no-voice
make_disk old.img
