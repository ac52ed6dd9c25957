package etude.harness;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import jdk.internal.access.SharedSecrets;

/** The private channel: the frames of package run, and the encoding of package value. */
final class Wire {
    private static final FileInputStream REQUESTS = new FileInputStream(descriptor(0));
    private static final FileOutputStream REPLIES = new FileOutputStream(descriptor(1));
    private static final int QUEUE_BYTES = 32 << 10;

    /** The request, which is read up to position. */
    static byte[] in = new byte[0];
    static int position;

    /** The bytes that a reply may have. */
    static long room = 1 << 30;

    // Whole replies up to queued, then the one being made up to end.
    private static byte[] out = new byte[1 << 10];
    private static int queued;
    private static int end;

    private Wire() {}

    private static FileDescriptor descriptor(int side) {
        long number = Long.parseLong(System.getenv("ETUDE_CHANNEL").split(",")[side]);
        FileDescriptor descriptor = new FileDescriptor();
        if (java.io.File.separatorChar == '\\') {
            SharedSecrets.getJavaIOFileDescriptorAccess().setHandle(descriptor, number);
        } else {
            SharedSecrets.getJavaIOFileDescriptorAccess().set(descriptor, (int) number);
        }
        return descriptor;
    }

    /** Reads the next request, and ends the process if there is none. */
    static void receive() {
        fill(4);
        fill(length());
    }

    private static void fill(int size) {
        in = new byte[size];
        position = 0;
        try {
            if (REQUESTS.readNBytes(in, 0, size) < size) {
                Runtime.getRuntime().halt(0);
            }
        } catch (IOException e) {
            Runtime.getRuntime().halt(1);
        }
    }

    static char tag() {
        return (char) in[position++];
    }

    static int length() {
        byte[] b = in;
        int at = position;
        position += 4;
        return b[at] & 255 | (b[at + 1] & 255) << 8 | (b[at + 2] & 255) << 16 | b[at + 3] << 24;
    }

    static long number() {
        return length() & 0xffffffffL | (long) length() << 32;
    }

    static String text() {
        int size = length();
        position += size;
        return new String(in, position - size, size, StandardCharsets.UTF_8);
    }

    static long readLong() {
        tag();
        return number();
    }

    static int readInt() {
        return (int) readLong();
    }

    static boolean readBoolean() {
        return tag() == 't';
    }

    static String readString() {
        tag();
        return text();
    }

    static byte[] readBytes() {
        tag();
        int size = length();
        position += size;
        return Arrays.copyOfRange(in, position - size, position);
    }

    /** Starts a reply, in place of one that is half made. */
    static void begin(char tag) {
        end = queued;
        grow(13);
        end += 4;
        out[end++] = (byte) tag;
        putNumber(Meter.steps());
    }

    /** Ends a reply that may wait for others. */
    static void queue() {
        setLength(queued, end - queued - 4);
        queued = end;
        if (queued > QUEUE_BYTES) {
            flush();
        }
    }

    static void send() {
        queue();
        flush();
    }

    static void flush() {
        try {
            REPLIES.write(out, 0, queued);
        } catch (IOException e) {
            Runtime.getRuntime().halt(1);
        }
        queued = 0;
        end = 0;
    }

    /** Ends the process with a reply that is only a tag. */
    static synchronized void quit(char tag) {
        begin(tag);
        sendLast();
    }

    static void sendLast() {
        send();
        Runtime.getRuntime().halt(0);
    }

    private static void grow(int size) {
        if (end + size > out.length) {
            out = Arrays.copyOf(out, Math.max(2 * out.length, end + size));
        }
    }

    /** Makes room for bytes of a value, unless the reply would be too large. */
    static void reserve(long size) {
        if (end - queued + size > room) {
            quit('H');
        }
        grow((int) size + 16);
    }

    static void putTag(char tag) {
        reserve(1);
        out[end++] = (byte) tag;
    }

    /** Writes a length, and returns its place for setLength. */
    static int putLength(int length) {
        setLength(end, length);
        end += 4;
        return end - 4;
    }

    static void setLength(int at, int length) {
        byte[] b = out;
        b[at] = (byte) length;
        b[at + 1] = (byte) (length >> 8);
        b[at + 2] = (byte) (length >> 16);
        b[at + 3] = (byte) (length >> 24);
    }

    static void putNumber(long number) {
        putLength((int) number);
        putLength((int) (number >> 32));
    }

    static void putLong(long number) {
        putTag('i');
        putNumber(number);
    }

    static int putList(int length) {
        putTag('l');
        return putLength(length);
    }

    static void putBytes(char tag, byte[] bytes) {
        putTag(tag);
        reserve(bytes.length);
        putLength(bytes.length);
        System.arraycopy(bytes, 0, out, end, bytes.length);
        end += bytes.length;
    }

    static void putText(char tag, String text) {
        putBytes(tag, text.getBytes(StandardCharsets.UTF_8));
    }

    static void putString(String text) {
        putText('s', text);
    }
}
