package io.throng.engine.internal.players;

import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.messages.Reasons;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why recent connections ended, by token. A client that missed its close packet tries to resume, and is told this reason. */
final class Endings {
    private static final int KEPT = 4096;

    record Ending(Attempt attempt, DisconnectReason reason, String detail) {}

    private final Map<Long, Ending> byToken = new LinkedHashMap<>();
    private final Journal journal;

    Endings(Journal journal) {
        this.journal = journal;
    }

    @Nullable
    Ending of(long tokenId) {
        return byToken.get(tokenId);
    }

    void add(long tokenId, Ending ending) {
        byToken.put(tokenId, ending);
        write(tokenId, ending);
        if (byToken.size() > KEPT) {
            long oldest = byToken.keySet().iterator().next();
            byToken.remove(oldest);
            journal.remove(Section.ENDING, oldest);
        }
    }

    /** Call it when the journal has opened. */
    void writeAll() {
        byToken.forEach(this::write);
    }

    void restore(WorldImage image) {
        image.forEach(
                Section.ENDING,
                (tokenId, in) -> add(
                        Long.parseLong(tokenId),
                        new Ending(
                                ConnectionJournal.readAttempt(in), Reasons.of(in.readVarint()), Journal.readText(in))));
    }

    private void write(long tokenId, Ending ending) {
        journal.put(Section.ENDING, tokenId, out -> {
            ConnectionJournal.write(ending.attempt, out);
            out.writeVarint(Reasons.code(ending.reason));
            Journal.writeText(out, ending.detail);
        });
    }
}
