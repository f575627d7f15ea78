#!/bin/sh
# Runs in a Debian root that has a compiler. From /build, makes in /build/out what Debian lacks.
set -eu
cd /build
mkdir -p out

tar -xf /usr/src/linux-source-*.tar.xz --transform 's,.*/,,' --wildcards \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
# gpio-sim needs irq_sim, which is meant to be built in: irq_to_desc is not offered to modules.
sed -i 's/irq_to_desc(irqnum)/irq_data_to_desc(irq_get_irq_data(irqnum))/' irq_sim.c
echo 'MODULE_LICENSE("GPL");' >>irq_sim.c
sed -i '1a #include <linux/module.h>' irq_sim.c
echo 'obj-m := gpio-sim.o irq_sim.o pi_board.o' >Kbuild
make -s -j2 -C /usr/src/linux-headers-*-amd64 M=/build modules
cp ./*.ko out/

# As a package, because the installer asks dpkg for Raspberry Pi OS's python3-lgpio.
tar -xf lgpio-*.tar.gz
cd lgpio-*/
# Its C is older than GCC 14, which made errors of these warnings.
PYPI=1 CFLAGS=-fpermissive python3 setup.py -q build \
    --build-lib /build/package/usr/lib/python3/dist-packages
mkdir /build/package/DEBIAN
cat >/build/package/DEBIAN/control <<END
Package: python3-lgpio
Version: $(python3 setup.py --version)
Architecture: amd64
Maintainer: root
Description: lgpio, built from its source release
END
dpkg-deb --build /build/package /build/out/lgpio.deb
