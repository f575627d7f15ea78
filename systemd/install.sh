#!/bin/sh
# Installs or upgrades the companion as a service. It is safe to run again.
set -eu

usage() {
    cat <<'END'
sudo systemd/install.sh [OPTIONS]   install, or upgrade keeping data and settings
  --hotspot       always make a Wi-Fi network of its own, from the next boot
  --no-hotspot    go back to the usual Wi-Fi, with the hotspot only when there is none
  --no-voice      leave out the natural voice
  --uninstall     remove it, keeping data and settings
  --purge         with --uninstall: delete those too
END
}

name=resistance-companion
source=$(cd "$(dirname "$0")/.." && pwd)
home=/opt/$name
data=/var/lib/$name
settings=/etc/$name/settings.toml
units=/etc/systemd/system
command=/usr/local/bin/companion
boot_config=/boot/firmware/config.txt
modules=/etc/modules-load.d/$name.conf
profile=/etc/NetworkManager/system-connections/$name.nmconnection
dns=/etc/NetworkManager/dnsmasq-shared.d/$name.conf
power_saving=/etc/NetworkManager/conf.d/$name.conf
owner_code=/etc/$name/owner-code
owner_code_copy=/boot/firmware/companion-owner-code.txt
firmware=cyfmac43455-sdio.bin
firmware_before=$home/firmware-before
python=/usr/bin/python3
voice_needs_kb=800000 # A 1 GB Pi has this much; a Zero 2 W has not.

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*" && exit 1; }
is_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }
is_booted() { [ -d /run/systemd/system ]; }
configure() { $python -B "$source/systemd/configure.py" "$@"; }
as_service() { (cd / && setpriv --reuid $name --regid $name --init-groups "$@"); }
sum_of() { cat "$@" 2>/dev/null | cksum; }
sum_at_start() { sum_of $settings $data/voices/*.json; }
sum_at_boot() {
    sum_of $boot_config $firmware_before $power_saving
    if is_always_hotspot; then sum_of $profile; fi
}
is_always_hotspot() { [ -e $profile ] && ! grep -q '^autoconnect=false' $profile; }

# Needs no network when they are all there.
need_packages() {
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    say "Installing$missing..."
    apt-get update -qq || true
    # shellcheck disable=SC2086 # A list of words.
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
        -o DPkg::Lock::Timeout=300 $missing >/dev/null ||
        fail "Could not install$missing. Check the connection, then run this again."
}

add_packages() {
    set -- alsa-utils bluez ca-certificates dnsmasq-base espeak-ng fonts-unifont iw \
        network-manager python3-evdev python3-spidev python3-venv systemd wpasupplicant
    # Only Raspberry Pi OS is sure to have lgpio.
    if is_pi; then set -- "$@" python3-lgpio; fi
    need_packages "$@"
    $python -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "This system is too old: the companion needs Bookworm or later."
}

add_user() {
    id $name >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir $data --shell /usr/sbin/nologin $name
    for group in audio bluetooth gpio i2c input spi video; do
        if getent group $group >/dev/null; then usermod --append --groups $group $name; fi
    done
    install -d -m 700 -o $name -g $name $data
}

has_room_for_voice() {
    [ "$(awk '/^MemTotal:/ { print $2 }' /proc/meminfo)" -ge $voice_needs_kb ]
}

# The same source, extras and Python make the same release.
release_id() {
    {
        echo "$extras" && $python -c 'import sys; print(sys.version_info[:2])'
        cd "$source"
        find pyproject.toml companion hardware systemd web -type f ! -name '*.pyc' -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12
}

# Beside the running release, which is not touched.
build_release() {
    [ ! -e "$release/complete" ] || return 0
    say "Building the release. This takes a few minutes..."
    rm -rf "$release"
    if ! { $python -m venv --system-site-packages "$release" &&
        "$release/bin/python" -m pip install --quiet --no-cache-dir --prefer-binary \
            "${source}[$extras]" &&
        cp -R "$source/systemd" "$release/" && chmod -R u=rwX,go=rX "$release" &&
        as_service "$release/bin/companion" --version; }; then
        rm -rf "$release"
        fail "Could not build the release, so nothing was replaced. The reason is above."
    fi
    sync -f "$release"
    touch "$release/complete"
}

# Or the first phone would wait while its page is compiled and the sounds are made.
prepare_pages_and_sounds() {
    say "Preparing the pages and sounds..."
    as_service "$release/bin/python" -m companion.cli.prepare $data ||
        say "They will be made at the first start instead."
}

add_settings() {
    [ ! -e $settings ] || return 0
    install -d -m 755 /etc/$name
    # The file may come to hold the hotspot's password.
    install -m 640 -g $name /dev/null $settings.new
    as_service "$release/bin/companion" settings >$settings.new
    sync $settings.new
    mv $settings.new $settings
}

# The service may not write to its settings, so it cannot do this for itself.
convert_settings() {
    (cd / && "$release/bin/python" -m companion.settings.upgrade $settings $data)
}

add_owner_code() {
    configure owner-code $owner_code
    chgrp $name $owner_code
    chmod 640 $owner_code
    if [ -e $boot_config ]; then cp $owner_code $owner_code_copy; fi
}

# Those that the release in $1 does not have: with no such release, all.
remove_other_units() {
    for unit in "$units/$name".* "$units/$name"-*; do
        if [ ! -f "$unit" ] || [ -e "$1/systemd/${unit##*/}" ]; then continue; fi
        if is_booted; then systemctl stop "${unit##*/}" || true; fi
        rm "$unit"
    done
}

switch_to() {
    remove_other_units "$1"
    ln -sfn "$1" $home/next
    mv -T $home/next $home/current
    install -m 644 "$1"/systemd/$name* $units/
    install -m 755 "$1/systemd/companion" $command
    systemctl enable --quiet $name.service
    if is_booted; then systemctl daemon-reload; fi
}

# A release that migrates the journal first keeps a copy, which the release before it can read.
put_journal_back() {
    [ -e $data/backups/before-upgrade.sqlite3 ] || return 0
    for ending in '' -wal -shm; do
        rm -f $data/backups/after-upgrade.sqlite3$ending
        [ ! -e $data/journal.sqlite3$ending ] ||
            mv $data/journal.sqlite3$ending $data/backups/after-upgrade.sqlite3$ending
    done
    rm -f $data/journal.sqlite3-* $data/backups/automatic-*
    mv $data/backups/before-upgrade.sqlite3 $data/journal.sqlite3
    sync -f $data
}

# The service counts as started only once it has said that it is ready.
activate() {
    # `proven` is the last release that started, which an interrupted upgrade does not move.
    proven=$(readlink $home/proven || true)
    if [ "$proven" != "$release" ] && [ "$proven" = "$(readlink $home/current)" ]; then
        # It is from an earlier upgrade, and lacks every game since.
        rm -f $data/backups/before-upgrade.sqlite3
    fi
    switch_to "$release"
    verb=restart
    [ "$proven" != "$release" ] || [ "$read_at_start" != "$(sum_at_start)" ] || verb=start
    if is_booted && ! systemctl $verb $name.service; then
        journalctl --unit $name --lines 10 --no-pager >&2 || true
        if [ -z "$proven" ] || [ "$proven" = "$release" ]; then
            fail "The companion did not start. To learn why: sudo companion doctor"
        fi
        systemctl stop $name.service
        put_journal_back
        switch_to "$proven"
        systemctl restart $name.service || fail "Neither release starts: sudo companion doctor"
        fail "The new release did not start, so the old one is running again."
    fi
    ln -sfn "$release" $home/proven
    find $home/releases -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
}

enable_i2c() {
    [ -e $boot_config ] || return 0
    mkdir -p "${modules%/*}"
    echo i2c-dev >$modules
    configure i2c $boot_config
}

# A voice that the owner chose is left as it is.
add_voice() {
    [ $voice = yes ] || return 0
    set -- "$data"/voices/*.onnx
    [ ! -e "$1" ] || return 0
    $command voice || say "The system's voice speaks until you run: sudo companion voice"
}

# It is not brought up now: that would cut off someone installing over Wi-Fi.
set_hotspot() {
    mode=$hotspot
    if [ -z "$mode" ]; then
        if is_always_hotspot; then mode=hotspot; else mode=fallback; fi
    fi
    mkdir -p "${profile%/*}" "${dns%/*}"
    if ! configure $mode $settings $profile; then
        [ -z "$hotspot" ] || exit 1
        say "The hotspot is left as it was."
    fi
    install -m 644 "$source/systemd/dnsmasq.conf" $dns
    if command -v raspi-config >/dev/null && ! raspi-config nonint get_wifi_country >/dev/null; then
        say "Wi-Fi stays off until its country is set: sudo raspi-config, Localisation Options."
    fi
}

# With it on, an idle Pi drops off the network.
stop_wifi_power_saving() {
    mkdir -p "${power_saving%/*}"
    printf '[connection-%s]\nwifi.powersave=2\n' $name >$power_saving
}

# The usual firmware takes 7 to 10 phones on the hotspot, and the minimal one 19.
enlarge_hotspot() {
    choices=$(update-alternatives --query $firmware 2>/dev/null) || return 0
    larger=$(echo "$choices" | sed -n 's/^Alternative: \(.*-minimal\.bin\)$/\1/p')
    before=$(echo "$choices" | sed -n 's/^Value: //p')
    if [ -z "$larger" ] || [ "$before" = "$larger" ] || [ -e $firmware_before ]; then return 0; fi
    if echo "$choices" | grep -qx 'Status: auto'; then before=auto; fi
    echo "$before" >$firmware_before
    update-alternatives --quiet --set $firmware "$larger"
}

restore_firmware() {
    before=$(cat $firmware_before 2>/dev/null) || return 0
    if [ "$before" = auto ]; then set -- --auto $firmware; else set -- --set $firmware "$before"; fi
    update-alternatives --quiet "$@" || say "Could not put the usual Wi-Fi firmware back."
}

# systemd remembers it from one boot to the next.
unblock_bluetooth() {
    for radio in /sys/class/rfkill/rfkill*; do
        if grep -qsx bluetooth "$radio/type"; then echo 0 >"$radio/soft" || true; fi
    done
}

install_all() {
    [ "$(getconf LONG_BIT)" = 64 ] || fail "The companion needs the 64-bit Raspberry Pi OS."
    add_packages
    add_user
    if [ $voice = yes ] && ! has_room_for_voice; then
        say "There is too little memory for the natural voice, so the system's voice will speak."
        voice=no
    fi
    extras=usb,lcd
    [ $voice = no ] || extras=$extras,natural
    release=$home/releases/$(release_id)
    build_release
    prepare_pages_and_sounds
    add_settings
    convert_settings
    add_owner_code
    read_at_boot=$(sum_at_boot) read_at_start=$(sum_at_start)
    set_hotspot
    stop_wifi_power_saving
    activate

    read_at_start=$(sum_at_start)
    enable_i2c
    enlarge_hotspot
    unblock_bluetooth
    add_voice
    if is_booted && [ "$read_at_start" != "$(sum_at_start)" ]; then
        systemctl restart $name.service
    fi
    say "The owner's code, for changing the network from a phone, is $(cat $owner_code)"
    say "Installed. The settings are in $settings. To check the parts: sudo companion doctor"
    if ! is_booted || [ "$read_at_boot" != "$(sum_at_boot)" ]; then
        say "Restart the machine to finish: sudo reboot"
    fi
}

uninstall() {
    if [ -e $units/$name.service ]; then
        if is_booted; then systemctl stop $name.service; fi
        systemctl disable --quiet $name.service
    fi
    remove_other_units /nonexistent
    restore_firmware
    rm -rf $home /run/$name-network
    rm -f $command $modules $profile $dns $power_saving $owner_code_copy
    if is_booted; then systemctl daemon-reload; fi
    [ ! -e $boot_config ] || configure no-i2c $boot_config
    if [ $purge = no ]; then
        say "Uninstalled. $data and $settings are kept: --uninstall --purge deletes them."
        return
    fi
    rm -rf $data "${settings%/*}"
    if id $name >/dev/null 2>&1; then userdel $name; fi
    say "Uninstalled, with its data and settings."
}

action=install_all hotspot='' voice=yes purge=no
for option; do
    case $option in
    --hotspot) hotspot=hotspot ;;
    --no-hotspot) hotspot=fallback ;;
    --no-voice) voice=no ;;
    --uninstall) action=uninstall ;;
    --purge) purge=yes ;;
    -h | --help) usage && exit ;;
    *) fail "There is no option $option: --help lists them." ;;
    esac
done
[ $purge = no ] || [ $action = uninstall ] || fail "--purge goes with --uninstall."
[ "$(id -u)" = 0 ] || fail "This needs sudo: sudo $0 $*"
command -v apt-get >/dev/null || fail "This is for Raspberry Pi OS and Debian. Elsewhere, use ./run."
umask 022
exec 9>/run/$name-install.lock
flock --nonblock 9 || fail "The installer is already running."
$action
