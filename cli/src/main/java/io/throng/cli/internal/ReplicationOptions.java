package io.throng.cli.internal;

import io.throng.base.internal.text.Check;
import io.throng.model.internal.settings.LevelSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a profile and override its numbers. */
final class ReplicationOptions {
    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "standard, high-scale or high-fidelity. The flags below override its numbers.")
    Profile profile = Profile.STANDARD;

    @Option(names = "--budget-kbps", paramLabel = "N", description = "The most kbit/s that one client is sent.")
    @Nullable
    Integer budgetKbps;

    @Option(names = "--tick-hz", paramLabel = "N", description = "Ticks a second.")
    @Nullable
    Integer tickHz;

    @Option(
            names = "--rank-hz",
            paramLabel = "N",
            description = "How many times a second a client's nearest actors are chosen.")
    @Nullable
    Integer rankHz;

    @Option(
            names = "--foreground-actors",
            paramLabel = "N",
            description = "How many of a client's nearest actors are in its foreground.")
    @Nullable
    Integer foregroundActors;

    @Option(
            names = "--midground-actors",
            paramLabel = "N",
            description = "How many of the next nearest are in the midground.")
    @Nullable
    Integer midgroundActors;

    @Option(names = "--foreground-hz", paramLabel = "N", description = "Updates a second in the foreground.")
    @Nullable
    Integer foregroundHz;

    @Option(names = "--midground-hz", paramLabel = "N", description = "Updates a second in the midground.")
    @Nullable
    Integer midgroundHz;

    @Option(names = "--background-hz", paramLabel = "N", description = "Updates a second in the background.")
    @Nullable
    Integer backgroundHz;

    @Option(names = "--foreground-cm", paramLabel = "CM", description = "Precision of positions in the foreground.")
    @Nullable
    Double foregroundCm;

    @Option(
            names = "--midground-cm",
            paramLabel = "CM",
            description = "Precision of positions in the midground. It has to be --foreground-cm times a power of 2.")
    @Nullable
    Double midgroundCm;

    @Option(
            names = "--background-cm",
            paramLabel = "CM",
            description = "Precision of positions in the background. It has to be --midground-cm times a power of 2.")
    @Nullable
    Double backgroundCm;

    @Option(names = "--foreground-angle-bits", paramLabel = "N", description = "Bits for an angle in the foreground.")
    @Nullable
    Integer foregroundBits;

    @Option(names = "--midground-angle-bits", paramLabel = "N", description = "Bits for an angle in the midground.")
    @Nullable
    Integer midgroundBits;

    @Option(names = "--background-angle-bits", paramLabel = "N", description = "Bits for an angle in the background.")
    @Nullable
    Integer backgroundBits;

    ReplicationSettings settings() {
        ReplicationSettings base = profile.settings();
        int ticks = or(tickHz, base.tickHz());
        Check.range("--tick-hz", ticks, 1, 240);
        return new ReplicationSettings(
                ticks,
                level(base.foreground(), foregroundActors, or(foregroundHz, ticks), foregroundCm, foregroundBits),
                level(
                        base.midground(),
                        midgroundActors,
                        or(midgroundHz, Math.min(ticks, base.midground().rateHz())),
                        midgroundCm,
                        midgroundBits),
                level(
                        base.background(),
                        null,
                        or(backgroundHz, Math.min(ticks, base.background().rateHz())),
                        backgroundCm,
                        backgroundBits),
                or(rankHz, base.rankHz()),
                or(budgetKbps, base.budgetKbps()));
    }

    /** The numbers in effect, by their flags' keys. */
    Map<String, Number> numbers() {
        Map<String, Number> numbers = new HashMap<>();
        settings().describeTo((flag, value) -> numbers.put(flag.substring("--".length()), value));
        return numbers;
    }

    private static LevelSettings level(
            LevelSettings base, @Nullable Integer actors, int rateHz, @Nullable Double cm, @Nullable Integer bits) {
        return new LevelSettings(
                base.level(),
                or(actors, base.actors()),
                rateHz,
                or(cm, base.precisionCm()),
                or(bits, base.angleBits()));
    }

    private static <T> T or(@Nullable T given, T otherwise) {
        return given == null ? otherwise : given;
    }
}
