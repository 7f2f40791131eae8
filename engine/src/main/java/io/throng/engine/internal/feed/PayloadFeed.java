package io.throng.engine.internal.feed;

import io.throng.base.internal.counters.Counters;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides which transfer payloads one gateway's cache holds. A payload is sent to the gateway once, a slice on each
 * tick, however many of its clients need it. The payload stays cached until its room is needed. A transfer that finds
 * no room waits for other transfers to end.
 */
final class PayloadFeed {
    private static final int PART_BYTES = 32 * 1024;

    private static final class Cached {
        final int key;
        final int size;
        int users;

        /** What the gateway has yet to be sent, or null once it has it all. */
        @Nullable
        ByteBuffer unsent;

        Cached(int key, Payload payload) {
            this.key = key;
            size = payload.id().size();
            unsent = payload.buffer();
        }

        /** Each payload counts as at least 1 KiB, which also bounds the number of tiny payloads. */
        long cost() {
            return Math.max(size, 1024);
        }
    }

    private record Name(int sessionId, int tag) {}

    private record Request(Payload payload, int offset, int chunkBytes) {}

    private final long capacityBytes;
    private final Counters counters;

    /** Least recently used first. */
    private final Map<PayloadId, Cached> cache = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<Name, Request> waiting = new LinkedHashMap<>();
    private final Map<Name, Cached> users = new HashMap<>();
    private final List<Name> stopped = new ArrayList<>();
    private final byte[] part = new byte[PART_BYTES];
    private long cachedBytes;
    private int lastKey;

    PayloadFeed(long capacityBytes, Counters counters) {
        this.capacityBytes = capacityBytes;
        this.counters = counters;
    }

    void start(int sessionId, int tag, Payload payload, int offset, int chunkBytes) {
        stop(sessionId, tag);
        waiting.put(new Name(sessionId, tag), new Request(payload, offset, chunkBytes));
    }

    void stop(int sessionId, int tag) {
        var name = new Name(sessionId, tag);
        boolean hasStarted = waiting.remove(name) == null;
        Cached used = users.remove(name);
        if (used != null) {
            used.users--;
            if (hasStarted) {
                stopped.add(name);
            }
        }
    }

    /** A snapshot makes the gateway forget its payloads and transfers. */
    void clear() {
        cache.clear();
        waiting.clear();
        users.clear();
        stopped.clear();
        cachedBytes = 0;
    }

    /** Writes a tick's commands, and up to about {@code maxBytes} of payload. */
    void write(DownlinkWriter out, int maxBytes) {
        if (stopped.isEmpty() && waiting.isEmpty()) {
            return;
        }
        stopped.forEach(name -> out.pump(name.sessionId, name.tag, 0, 0, 0));
        stopped.clear();
        int end = out.length() + maxBytes;
        waiting.entrySet().removeIf(entry -> {
            Name name = entry.getKey();
            Request request = entry.getValue();
            Cached cached = users.computeIfAbsent(name, unused -> use(request.payload, out));
            while (cached != null && cached.unsent != null && out.length() < end) {
                writePart(cached, cached.unsent, out, end - out.length());
            }
            if (cached == null || cached.unsent != null) {
                return false;
            }
            out.pump(name.sessionId, name.tag, cached.key, request.offset, request.chunkBytes);
            return true;
        });
    }

    private @Nullable Cached use(Payload payload, DownlinkWriter out) {
        Cached cached = cache.get(payload.id());
        if (cached == null) {
            cached = new Cached(++lastKey, payload);
            if (!makeRoom(cached.cost(), out)) {
                return null;
            }
            cache.put(payload.id(), cached);
            cachedBytes += cached.cost();
        }
        cached.users++;
        return cached;
    }

    private boolean makeRoom(long bytes, DownlinkWriter out) {
        for (Iterator<Cached> oldest = cache.values().iterator();
                cachedBytes + bytes > capacityBytes && oldest.hasNext(); ) {
            Cached cached = oldest.next();
            if (cached.users == 0) {
                oldest.remove();
                cachedBytes -= cached.cost();
                out.dropPayload(cached.key);
            }
        }
        return cachedBytes + bytes <= capacityBytes;
    }

    private void writePart(Cached cached, ByteBuffer unsent, DownlinkWriter out, int maxBytes) {
        int offset = unsent.position();
        int length = Math.min(Math.min(PART_BYTES, maxBytes), unsent.remaining());
        unsent.get(part, 0, length);
        out.payloadPart(cached.key, cached.size, offset, part, length);
        counters.add(LinkCounter.PAYLOAD_BYTES_SENT, length);
        cached.unsent = unsent.hasRemaining() ? unsent : null;
    }
}
