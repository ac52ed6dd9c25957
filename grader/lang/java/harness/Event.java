package etude.harness;

/** One entry of a trace, as run.Event describes it. */
final class Event {
    private static final int PROMPT_EVENTS = 100;
    private static int sent;

    String name = "";
    String text = "";
    long digest;
    int line;
    boolean changed;
    long[] cells = {};
    String key = "";

    Event(int line) {
        this.line = line;
    }

    void send(char kind) {
        synchronized (Wire.class) {
            Wire.begin(kind);
            Wire.putList(7);
            Wire.putString(name);
            Wire.putString(text);
            Wire.putLong(digest);
            Wire.putLong(line);
            Wire.putTag(changed ? 't' : 'f');
            Wire.putList(cells.length);
            for (long cell : cells) {
                Wire.putLong(cell);
            }
            Wire.putString(key);
            Wire.queue();
            // What waits in the queue is lost if the process is killed, as a sleeper is.
            if (sent++ < PROMPT_EVENTS) {
                Wire.flush();
            }
        }
    }
}
