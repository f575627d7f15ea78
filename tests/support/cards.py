"""Boot partitions as the Raspberry Pi Imager leaves them."""

HOME_WIFI, HOME_PASSWORD = "Home", "the router's password"
STOCK_LINE = (
    "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4"
    " fsck.repair=yes rootwait"
)
FIRMWARE = {
    "config.txt": "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm5]\ndtoverlay=dwc2\n\n[all]\n",
    "kernel8.img": "",
    "start4.elf": "",
}
WITH_CLOUD_INIT = FIRMWARE | {
    "cmdline.txt": f"{STOCK_LINE} resize cfg80211.ieee80211_regdom=GB ds=nocloud;i=rpi-imager-1\n",
    "meta-data": "instance-id: rpi-imager-1\n",
    "user-data": """\
#cloud-config
hostname: kitchen
manage_etc_hosts: true
timezone: Europe/London
users:
- name: maker
  shell: /bin/bash
  lock_passwd: true
runcmd:
- [sh, -c, "echo ran >>/var/imager-ran"]
""",
    "network-config": f"""\
network:
  version: 2
  wifis:
    renderer: NetworkManager
    wlan0:
      dhcp4: true
      optional: true
      access-points:
        "{HOME_WIFI}":
          password: "{HOME_PASSWORD}"
""",
}
WITH_FIRSTRUN = FIRMWARE | {
    "cmdline.txt": f"{STOCK_LINE} systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot"
    " systemd.unit=kernel-command-line.target",
    "firstrun.sh": f'#!/bin/bash\ncat >wifi.conf <<END\n\tssid="{HOME_WIFI}"\nEND\nexit 0\n',
}


def imaged(folder, files=WITH_CLOUD_INIT):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder
