/* Runs a Game Boy Advance program in mGBA, with no window and at full speed, and prints its log. See gba.c. */
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>

static void on_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list arguments) {
    char text[512];
    (void)logger;
    vsnprintf(text, sizeof text, format, arguments);
    if (category == mLogCategoryById("gba.debug")) {
        if (level == mLOG_ERROR) exit(atoi(text));
        fputs(text, stdout);
    } else if (level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) {
        /* Such as an instruction or an address that the console lacks. */
        printf("%s\n", text);
        exit(1);
    }
}

int main(int count, char **arguments) {
    static struct mLogger logger = {.log = on_log};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = GBACoreCreate();
    if (count != 2 || !core->init(core) || !mCoreLoadFile(core, arguments[1])) {
        puts("usage: mgba CARTRIDGE");
        return 2;
    }
    mCoreInitConfig(core, NULL);
    core->reset(core);
    for (;;) core->runFrame(core);
}
