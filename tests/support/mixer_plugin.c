/* An ALSA card that has only a mixer, for the real amixer to work on. Its values are in a file. */
#include <alsa/asoundlib.h>
#include <alsa/control_external.h>

static const char *names[] = {"Speaker Playback Volume", "Speaker Playback Switch", "Mic Playback Volume"};
enum { COUNT = 3, SWITCH = 1, STEPS = 46 };
/* The three values, and then the decibels of the lowest step: 1 for a card that gives none. */
static long values[COUNT + 1];

static int count(snd_ctl_ext_t *card) { return COUNT; }

static int list(snd_ctl_ext_t *card, unsigned int at, snd_ctl_elem_id_t *id) {
  snd_ctl_elem_id_set_interface(id, SND_CTL_ELEM_IFACE_MIXER);
  snd_ctl_elem_id_set_name(id, names[at]);
  return 0;
}

static snd_ctl_ext_key_t find(snd_ctl_ext_t *card, const snd_ctl_elem_id_t *id) {
  for (int at = 0; at < COUNT; at++)
    if (!strcmp(snd_ctl_elem_id_get_name(id), names[at])) return at;
  return SND_CTL_EXT_KEY_NOT_FOUND;
}

static int kind(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, int *type, unsigned int *access, unsigned int *channels) {
  *type = key == SWITCH ? SND_CTL_ELEM_TYPE_BOOLEAN : SND_CTL_ELEM_TYPE_INTEGER;
  *access = SND_CTL_EXT_ACCESS_READWRITE;
  if (key != SWITCH && values[COUNT] <= 0) *access |= SND_CTL_EXT_ACCESS_TLV_READ;
  *channels = 1;
  return 0;
}

static int range(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, long *least, long *most, long *step) {
  *least = 0, *most = STEPS, *step = 0;
  return 0;
}

static int get(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, long *value) {
  *value = values[key];
  return 0;
}

static int set(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, long *value) {
  values[key] = *value;
  FILE *file = fopen(getenv("MIXER_FILE"), "w");
  fprintf(file, "%ld %ld %ld %ld", values[0], values[1], values[2], values[3]);
  fclose(file);
  return 1;
}

static const snd_ctl_ext_callback_t calls = {
  .elem_count = count, .elem_list = list, .find_elem = find, .get_attribute = kind,
  .get_integer_info = range, .read_integer = get, .write_integer = set,
};

SND_CTL_PLUGIN_DEFINE_FUNC(mixer) {
  static unsigned int scale[] = {SND_CTL_TLVT_DB_SCALE, 2 * sizeof(int), 0, 100};
  static snd_ctl_ext_t card = {.version = SND_CTL_EXT_VERSION, .poll_fd = -1, .callback = &calls};
  FILE *file = fopen(getenv("MIXER_FILE"), "r");
  fscanf(file, "%ld %ld %ld %ld", values, values + 1, values + 2, values + 3);
  fclose(file);
  scale[2] = 100 * values[COUNT];
  card.tlv.p = scale;
  int error = snd_ctl_ext_create(&card, name, mode);
  *handlep = card.handle;
  return error;
}
SND_CTL_PLUGIN_SYMBOL(mixer);
