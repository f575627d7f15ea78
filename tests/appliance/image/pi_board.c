// SPDX-License-Identifier: MIT
/*
 * What a PC lacks of a Raspberry Pi: the two device-tree files that name the board, and I2C bus 1
 * with something at an OLED's address. /proc/oled holds the last whole frame that was sent to it.
 */
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#define OLED 0x3c
#define DATA 0x40

static const char model[] = "Raspberry Pi 4 Model B Rev 1.4";
static const u8 revision[] = { 0x00, 0xb0, 0x31, 0x14 };
static u8 frame[128 * 64 / 8];

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *each = messages; each < messages + count; each++) {
		if (each->addr != OLED)
			return -ENXIO;
		if (each->flags & I2C_M_RD)
			memset(each->buf, 0, each->len);
		else if (each->len == 1 + sizeof(frame) && each->buf[0] == DATA)
			memcpy(frame, each->buf + 1, sizeof(frame));
	}
	return count;
}

static u32 abilities(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = {
	.master_xfer = transfer,
	.functionality = abilities,
};
static struct i2c_adapter bus = {
	.owner = THIS_MODULE,
	.algo = &algorithm,
	.name = "pi_board",
	.nr = 1,
};

#define SHOW(bytes) \
	static int show_##bytes(struct seq_file *file, void *unused) \
	{ \
		seq_write(file, bytes, sizeof(bytes)); \
		return 0; \
	}
SHOW(model)
SHOW(revision)
SHOW(frame)

static int __init start(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	proc_create_single("oled", 0400, NULL, show_frame);
	return i2c_add_numbered_adapter(&bus);
}
module_init(start);

MODULE_DESCRIPTION("Stands in for a Raspberry Pi");
MODULE_LICENSE("Dual MIT/GPL");
