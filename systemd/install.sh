#!/bin/sh
# Installs or upgrades the companion as a service. It is safe to run again, even after a power cut.
# It exits with 75 if a download failed, and with 3 if it went back to the release before.
set -eu

usage() {
    cat <<'END'
sudo systemd/install.sh [OPTIONS]   install, or upgrade keeping data and settings
  --hotspot       always make a Wi-Fi network of its own, from the next boot
  --no-hotspot    go back to the usual Wi-Fi, with the hotspot only when there is none
  --no-voice      leave out the natural voice
  --unattended    print no password or code, as when a card installs by itself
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
card=/boot/firmware
boot_config=$card/config.txt
modules=/etc/modules-load.d/$name.conf
profile=/etc/NetworkManager/system-connections/$name.nmconnection
dns=/etc/NetworkManager/dnsmasq-shared.d/$name.conf
power_saving=/etc/NetworkManager/conf.d/$name.conf
owner_code=/etc/$name/owner-code
owner_code_copy=$card/companion-owner-code.txt
tv_rules=/etc/udev/rules.d/90-$name-tv.rules
firmware=cyfmac43455-sdio.bin
firmware_before=$home/firmware-before
python=/usr/bin/python3
roomy_kb=800000 # A 1 GB Pi has this much; a Zero 2 W has not.
rolled_back=3 try_later=75

say() { printf '%s\n' "$*" >&2; }
fail() { say "$1" && exit "${2:-1}"; }
is_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }
is_roomy() { [ "$(awk '/^MemTotal:/ { print $2 }' /proc/meminfo)" -ge $roomy_kb ]; }
has_desktop() { [ -e $units/display-manager.service ]; }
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

# Unattended, it waits for a line. Whoever tells of the step has then let go of the speaker.
step() {
    say "Step $1 of 4: $2..."
    [ $attended = yes ] || read -r _ || true
}

# Needs no network when they are all there.
need_packages() {
    export DEBIAN_FRONTEND=noninteractive
    # A power cut may have left some half installed.
    dpkg --configure --pending >/dev/null 2>&1 || true
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    say "Installing$missing..."
    # shellcheck disable=SC2086 # A list of words.
    set -- apt-get install -y -qq --no-install-recommends --no-remove --fix-broken \
        -o DPkg::Lock::Timeout=300 $missing
    if apt-get update -qq --error-on=any && ! "$@" --simulate >/dev/null; then
        fail "This system's package lists do not offer all of$missing."
    fi
    "$@" --download-only >/dev/null ||
        fail "Could not fetch$missing. Check the connection, then run this again." $try_later
    sync
    "$@" >/dev/null || { apt-get clean && fail "Could not install$missing. The reason is above."; }
}

add_packages() {
    set -- alsa-utils bluez ca-certificates dnsmasq-base espeak-ng fonts-unifont iw \
        network-manager node-tweetnacl python3-evdev python3-spidev python3-venv systemd wpasupplicant
    # Only Raspberry Pi OS is sure to have lgpio.
    if is_pi; then set -- "$@" python3-lgpio; fi
    if is_pi && is_roomy && ! has_desktop; then
        set -- "$@" cage chromium fonts-roboto-unhinted libgl1-mesa-dri
    fi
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
    rm -rf "$release"
    {
        $python -m venv --system-site-packages "$release" &&
            "$release/bin/python" -BP "$source/companion/pip_install.py" --no-cache-dir \
                "${source}[$extras]" &&
            cp -R "$source/systemd" "$release/" && chmod -R u=rwX,go=rX "$release" &&
            as_service "$release/bin/companion" --version
    } || {
        [ $? = $try_later ] && status=$try_later || status=1
        rm -rf "$release"
        fail "Could not build the release, so nothing was replaced. The reason is above." "$status"
    }
    sync -f "$release"
    touch "$release/complete"
}

# Or the first phone would wait while its page is compiled and the sounds are made.
prepare_pages_and_sounds() {
    as_service "$release/bin/python" -m companion.cli.prepare $data ||
        say "They will be made at the first start instead."
}

add_settings() {
    install -d -m 755 /etc/$name
    if [ ! -e $settings ]; then
        # The file may come to hold the hotspot's password.
        install -m 600 /dev/null $settings.new
        as_service "$release/bin/companion" settings >$settings.new
        sync $settings.new
        mv $settings.new $settings
    fi
    chgrp $name $settings
    chmod g+r $settings
}

# The service may not write to its settings, so it cannot do this for itself.
convert_settings() {
    (cd / && "$release/bin/python" -m companion.settings.upgrade $settings $data)
}

add_owner_code() {
    configure owner-code $owner_code
    chgrp $name $owner_code
    chmod 640 $owner_code
}

# For an owner with no shell, who can read the card in any computer.
copy_secrets_to_card() {
    [ -e $boot_config ] || return 0
    cp $owner_code $owner_code_copy
    (cd / && "$release/bin/python" -m companion.appliance.card.sheet $settings $owner_code $card) ||
        say "The sheet on the card is left as it was."
}

add_tv() {
    mkdir -p "${tv_rules%/*}"
    install -m 644 "$source/systemd/tv.rules" $tv_rules
    if is_booted; then udevadm control --reload || true; fi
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
        fail "The new release did not start, so the old one is running again." $rolled_back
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
    as_service env HOME=$data "$release/bin/companion" voice --data-dir $data --config $settings ||
        say "The system's voice speaks for now. The next install or update tries again."
}

# It is not brought up now: that would cut off someone installing over Wi-Fi.
set_hotspot() {
    mode=$hotspot
    if [ -z "$mode" ]; then
        if is_always_hotspot; then mode=hotspot; else mode=fallback; fi
    fi
    mkdir -p "${profile%/*}" "${dns%/*}"
    if told=$(configure $mode $settings $profile); then
        [ $attended = no ] || echo "$told"
    else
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
    # NetworkManager reads that at the next boot. Until then, the radios are told directly.
    for radio in $(iw dev 2>/dev/null | sed -n 's/^\s*Interface //p'); do
        iw dev "$radio" set power_save off 2>/dev/null || true
    done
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
    step 1 "the system's packages"
    add_packages
    add_user
    if [ $voice = yes ] && ! is_roomy; then
        say "There is too little memory for the natural voice, so the system's voice will speak."
        voice=no
    fi
    extras=usb,lcd
    [ $voice = no ] || extras=$extras,natural
    release=$home/releases/$(release_id)
    step 2 "the companion itself, which takes a few minutes"
    build_release
    step 3 "its pages, sounds and voice"
    prepare_pages_and_sounds
    add_settings
    convert_settings
    add_owner_code
    read_at_boot=$(sum_at_boot) read_at_start=$(sum_at_start)
    set_hotspot
    copy_secrets_to_card
    stop_wifi_power_saving
    enable_i2c
    enlarge_hotspot
    unblock_bluetooth
    add_voice
    step 4 "starting"
    activate
    add_tv
    [ $attended = yes ] || return 0
    say "The owner's code, for the machine's page, is $(cat $owner_code)"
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
    [ ! -e $boot_config ] || configure no-buses $boot_config
    rm -rf $home /run/$name-network
    rm -f $command $modules $profile $dns $power_saving $tv_rules
    rm -f $owner_code_copy $card/companion-sheet.html $card/companion-status.txt
    if is_booted; then systemctl daemon-reload; fi
    if [ $purge = no ]; then
        say "Uninstalled. $data and $settings are kept: --uninstall --purge deletes them."
        return
    fi
    rm -rf $data "${settings%/*}"
    if id $name >/dev/null 2>&1; then userdel $name; fi
    say "Uninstalled, with its data and settings."
}

action=install_all hotspot='' voice=yes attended=yes purge=no
for option; do
    case $option in
    --hotspot) hotspot=hotspot ;;
    --no-hotspot) hotspot=fallback ;;
    --no-voice) voice=no ;;
    --unattended) attended=no ;;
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
