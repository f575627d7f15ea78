#!/bin/sh
# The table page on a TV.
#   tv.sh wanted    succeeds if there is a TV, and memory and a browser for it
#   tv.sh plugged   starts or stops the browser. udev runs this when a screen comes or goes.
#   tv.sh show      is the browser, in resistance-companion-tv.service
set -eu

unit=resistance-companion-tv.service
needs_kb=800000 # A 1 GB Pi has this much; a Zero 2 W has not.

has_tv() {
    for output in /sys/class/drm/card*-*; do
        case ${output##*/} in
        *-Composite-* | *-DPI-* | *-DSI-* | *-SPI-* | *-Writeback-*) ;;
        *) if grep -qsx connected "$output/status"; then return 0; fi ;;
        esac
    done
    return 1
}

# A desktop, or a display of the framebuffer kind, has the screen already.
is_screen_free() {
    [ ! -e /etc/systemd/system/display-manager.service ] &&
        [ ! -e /run/resistance-companion/framebuffer ]
}

is_wanted() {
    has_tv && is_screen_free && [ -x /usr/bin/cage ] && [ -x /usr/bin/chromium ] &&
        [ "$(awk '/^MemTotal:/ { print $2 }' /proc/meminfo)" -ge $needs_kb ]
}

case $1 in
wanted)
    is_wanted
    ;;
plugged)
    if ! is_wanted; then
        systemctl stop --no-block $unit
    elif systemctl is-active --quiet resistance-companion.service; then
        systemctl start --no-block $unit
    fi
    ;;
show)
    # The browser's profile is in memory, and is gone when it stops.
    export HOME="$RUNTIME_DIRECTORY" XDG_RUNTIME_DIR="$RUNTIME_DIRECTORY"
    # With no backend for input, no keyboard, mouse or pad reaches the browser.
    export WLR_BACKENDS=drm LIBSEAT_BACKEND=noop
    exec cage -- chromium --ozone-platform=wayland --kiosk --no-first-run --noerrdialogs \
        --disable-background-networking --disable-component-update --password-store=basic \
        --disk-cache-size=1 --renderer-process-limit=1 --log-level=3 \
        "$(cat "$CREDENTIALS_DIRECTORY/page")"
    ;;
esac
