package io.throng.system;

import io.throng.base.internal.bits.BitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes apart the packets of the protocol's worked example, by the rules in {@code docs/protocol.md} and with none of the
 * client's code. It knows only what that example uses.
 */
final class Dissector {
    private static final List<String> LEVELS = List.of("background", "midground", "foreground");

    private final List<String> typeNames = new ArrayList<>();
    private final double[] precisionCm = new double[3];
    private final int[] angleBits = new int[3];

    List<String> packet(byte[] bytes, boolean isFromClient) {
        List<String> lines = new ArrayList<>();
        var packet = new Listing(bytes, lines);
        BitReader in = packet.in;
        packet.bytes(() -> "sequence " + in.readInt(16));
        packet.bytes(() -> "acknowledges " + acknowledged(in.readInt(16), in.readInt(32)));
        packet.bytes(() -> "tick " + in.readInt(32));
        packet.bytes(() -> isFromClient ? "ack delay " + in.readInt(8) + " ms" : "pace " + in.readInt(8));
        while (packet.remainingBytes() > 0) {
            int kind = (int) in.peek() & 15;
            int length = (int) in.peek() >> 4 & 0xFFF;
            packet.bytes(() -> "bunch of kind " + in.readInt(4) + " and length " + in.readInt(12));
            bunch(kind, packet.part(length), isFromClient, lines);
        }
        return lines;
    }

    private static String acknowledged(int newest, int bits) {
        List<Integer> used = IntStream.range(0, 32)
                .filter(bit -> (bits >>> bit & 1) != 0)
                .mapToObj(bit -> newest - bit)
                .sorted()
                .toList();
        return used.isEmpty() ? "nothing" : "the packets " + used;
    }

    private void bunch(int kind, Listing bunch, boolean isFromClient, List<String> lines) {
        BitReader in = bunch.in;
        switch (kind) {
            case 0 -> {
                bunch.bytes(() -> "segment at offset " + in.readInt(24) + " of the reliable stream");
                while (bunch.remainingBytes() > 0) {
                    int[] header = new int[2];
                    lines.add("");
                    bunch.bytes(() -> {
                        header[0] = in.readVarint();
                        header[1] = in.readInt(8);
                        return "event of " + header[0] + " bytes, kind " + header[1] + ": " + eventName(header[1]);
                    });
                    event(header[1], bunch.part(header[0] - 1), isFromClient);
                }
            }
            case 2 -> bunch.bytes(() -> "close, with reason " + in.readInt(8));
            case 4 -> message(bunch, true);
            case 7 -> foregroundBlocks(bunch);
            default -> bunch.bytes(bunch.remainingBytes(), "state");
        }
        bunch.end();
    }

    /** The example's foreground has one actor, which is in every version. */
    private static void foregroundBlocks(Listing bunch) {
        BitReader in = bunch.in;
        bunch.preview("state, which is, bit by bit:");
        bunch.bits(() -> in.readBit() ? "a block follows" : "");
        bunch.bits(() -> "block " + in.readGolomb(1));
        bunch.bits(() -> "ticks back to the newer baseline: " + in.readGolomb(2));
        bunch.bits(() -> "ticks further back to the older: " + in.readGolomb(2));
        bunch.bits(() -> "codebook's place " + in.readInt(2) + ": none");
        bunch.bits(() -> in.readGolomb(0) + " channels have come or gone");
        bunch.bits(() -> in.readBit() ? "channel 0 differs from its prediction" : "");
        for (String field : List.of("x", "y", "yaw")) {
            bunch.bits(() -> field + " misses by " + in.readSigned(0));
        }
        bunch.bits(() -> in.readBit() ? "" : "nothing else differs");
        bunch.bits(() -> in.readBit() ? "" : "no more blocks");
    }

    private static String eventName(int kind) {
        return switch (kind) {
            case 0 -> "welcome";
            case 1 -> "spawns";
            case 2 -> "role";
            case 3 -> "opens";
            case 4 -> "blobs";
            case 6 -> "message";
            case 10 -> "joined";
            case 12 -> "end";
            case 13 -> "introduction";
            default -> throw new AssertionError("the example has an event of kind " + kind);
        };
    }

    private void event(int kind, Listing event, boolean isFromClient) {
        BitReader in = event.in;
        switch (kind) {
            case 0 -> description(event);
            case 1 ->
                list(event, 0, "slot", () -> {
                    event.bits(() -> "generation " + in.readGolomb(1));
                    event.bits(() -> "type " + typeNames.get(in.readGolomb(0)));
                    int dropped = (int) Math.round(Math.log(precisionCm[0] / precisionCm[2]) / Math.log(2));
                    row(event, 0, new int[] {0, 0, 0, 14 - dropped});
                });
            case 2 -> {
                event.bytes(() -> actor(in));
                event.bytes(() -> "type " + typeNames.get(in.readVarint()));
                event.bytes(() -> "roles " + in.readInt(8));
            }
            case 3 -> opens(event);
            case 4 ->
                list(event, 2, "channel", () -> {
                    event.bits(() -> "the type's blob " + in.readGolomb(0));
                    event.bits(() -> "a blob of " + in.readVarint() + " bytes, which is");
                    event.bits(() -> "the string \"" + in.readString() + "\"");
                });
            case 6 -> message(event, isFromClient);
            case 10 -> event.bytes(() -> "connection " + in.readVarint());
            case 13 -> {
                event.bytes(() -> "the game's version, \"" + in.readString() + "\"");
                event.bytes(() -> in.readVarint() + " paths of enums");
                event.bytes(event.remainingBytes(), "the client's types, each as in the welcome below");
            }
            default -> event.bytes(() -> in.readVarint() + " ticks later");
        }
        event.end();
    }

    private void opens(Listing event) {
        BitReader in = event.in;
        int level = (int) in.peek() & 3;
        int slotBits = (int) in.peek() >> 2 & 31;
        int[] origin = new int[4];
        event.preview("which is, bit by bit:");
        event.bits(() -> LEVELS.get(in.readInt(2)));
        event.bits(() -> "bits in a slot: " + in.readInt(5));
        event.bits(() -> {
            origin[0] = in.readSigned(8);
            origin[1] = in.readSigned(8);
            origin[2] = in.readSigned(0);
            origin[3] = in.readInt(5);
            return "origin %d, %d, %d, and order %d".formatted(origin[0], origin[1], origin[2], origin[3]);
        });
        entries(event, 2, "channel", () -> {
            event.bits(() -> "slot " + in.readInt(slotBits));
            row(event, level, origin);
        });
    }

    private static void list(Listing event, int order, String key, Runnable rest) {
        event.preview("which is, bit by bit:");
        entries(event, order, key, rest);
    }

    private static void entries(Listing event, int order, String key, Runnable rest) {
        int[] next = {0};
        while ((event.in.peek() & 1) != 0) {
            event.bits(() -> {
                event.in.readBit();
                next[0] += event.in.readSigned(order) + 1;
                return "an entry, for " + key + " " + (next[0] - 1);
            });
            rest.run();
        }
        event.bits(() -> event.in.readBit() ? "" : "no more entries");
    }

    /** Each type in the example has a movement with one angle, and its count of teleports. */
    private void row(Listing event, int level, int[] origin) {
        for (int index = 0; index < 3; index++) {
            int axis = index;
            event.bits(() -> {
                int units = origin[axis] + event.in.readSigned(axis < 2 ? origin[3] : 0);
                return "xyz".charAt(axis) + " " + units + ", or " + Math.round(units * precisionCm[level]) + " cm";
            });
        }
        event.bits(() -> "yaw " + event.in.readInt(angleBits[level]) + "/" + (1 << angleBits[level]) + " of a turn");
        event.bits(() -> event.in.readInt(5) + " teleports");
    }

    private void description(Listing event) {
        BitReader in = event.in;
        event.bytes(() -> in.readVarint() + " ticks a second");
        for (int level : new int[] {2, 1, 0}) {
            event.bytes(() -> {
                String served = LEVELS.get(level) + ": " + in.readVarint() + " places, " + in.readVarint() + " Hz, ";
                precisionCm[level] = Double.longBitsToDouble(in.readLong());
                angleBits[level] = in.readVarint();
                return served + precisionCm[level] + " cm, " + angleBits[level] + "-bit angles";
            });
        }
        event.bytes(() -> "ranking at " + in.readVarint() + " Hz, and a budget of " + in.readVarint() + " kbit/s");
        event.bytes(() -> "chunks of " + in.readVarint() + " bytes, " + in.readVarint() + " a tick, a cache of "
                + in.readVarint() + " MiB");
        counted(event, "types", () -> {
            event.bytes(() -> {
                typeNames.add(in.readString());
                return "  \"" + typeNames.get(typeNames.size() - 1) + "\", minimum level " + in.readInt(8) + ", flags "
                        + in.readInt(8);
            });
            counted(event, "  properties", () -> {
                event.bytes(() -> "    \"" + in.readString() + "\"");
                event.bytes(() -> "      " + shape(in));
                event.bytes(() -> "      " + LEVELS.get(in.readInt(2)) + ", written by "
                        + (in.readInt(6) == 0 ? "the server" : "its client") + ", condition " + in.readInt(8));
            });
            counted(event, "  RPCs", () -> {
                event.bytes(() -> "    \"" + in.readString() + "\", kind " + in.readInt(8));
                event.bytes(() -> "      " + shape(in));
                event.bytes(() ->
                        "      callers " + in.readInt(8) + ((in.readInt(8) & 1) == 0 ? ", unreliable" : ", reliable"));
            });
        });
    }

    private static void counted(Listing event, String what, Runnable each) {
        int[] count = {0};
        event.bytes(() -> {
            count[0] = event.in.readVarint();
            return what + ": " + count[0];
        });
        IntStream.range(0, count[0]).forEach(unused -> each.run());
    }

    private static String shape(BitReader in) {
        int kind = in.readInt(8);
        in.readVarint();
        int max = in.readVarint();
        List<String> names = IntStream.range(0, in.readVarint())
                .mapToObj(unused -> in.readString())
                .toList();
        return switch (kind) {
            case 0 -> "movement with " + max + " angle";
            case 2 -> "int from 0 to " + max;
            case 3 -> "long";
            case 7 -> "string of up to " + max + " bytes";
            case 9 ->
                "record " + names.stream().map(name -> name + ": " + shape(in)).toList();
            case 13 -> "array of " + shape(in);
            default -> throw new AssertionError("the example has a shape of kind " + kind);
        };
    }

    private static void message(Listing message, boolean isFromClient) {
        BitReader in = message.in;
        int kind = (int) in.peek() & 0xFF;
        message.bytes(() -> "message of kind " + in.readInt(8) + ": "
                + List.of("write", "ack", "call").get(kind));
        if (kind == 0) {
            message.bytes(() -> actor(in));
            message.bytes(() -> "write number " + in.readVarint());
            message.bytes(() -> in.readVarint() + " corrections seen");
            message.preview("values, which are, bit by bit:");
            message.bits(() -> in.readBit() ? "the movement is present" : "");
            for (String axis : List.of("x", "y", "z")) {
                message.bits(() -> axis + " " + in.readInt(32));
            }
            message.bits(() -> "yaw " + in.readInt(16) + "/65536 of a turn");
            message.bits(() -> in.readBit() ? "the count of teleports is present" : "");
            message.bits(() -> in.readInt(5) + " teleports");
            message.bits(() -> "the move's stamp is " + in.readInt(15));
            message.bits(() -> in.readBit() ? "" : "the client wants no deadline");
        } else if (kind == 1) {
            message.bytes(() -> "every message up to number " + in.readVarint() + " is handled");
        } else {
            message.bytes(() -> "number " + in.readVarint());
            if (isFromClient) {
                message.bytes(() -> "the player was viewing the time " + in.readInt(32) + " ms");
                message.bytes(() -> "the client had heard of tick " + in.readInt(32));
            }
            message.bytes(() -> actor(in));
            message.bytes(() -> "RPC " + in.readVarint());
            message.bytes(() -> "caller " + in.readVarint() + ": none");
            message.bytes(() -> "argument: the string \"" + in.readString() + "\"");
        }
    }

    private static String actor(BitReader in) {
        return "the actor in slot " + in.readVarint() + ", generation " + in.readVarint();
    }
}
