package io.throng.simulator.internal.game;

import io.throng.model.Limit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A record with every kind of collection in it. */
public record Dossier(
        UUID id,
        @Limit(4) List<@Limit(Supply.NAME_CHARS) String> aliases,
        @Limit(3) Map<Integer, @Limit(Supply.NAME_CHARS) String> notes,
        Optional<Integer> age,
        Optional<UUID> partner) {
    static final Dossier BLANK = new Dossier(new UUID(0, 0), List.of(), Map.of(), Optional.empty(), Optional.empty());

    static Dossier draw(Supply supply) {
        RandomGenerator random = supply.random;
        Map<Integer, String> notes = new LinkedHashMap<>();
        for (int puts = random.nextInt(4); puts > 0; puts--) {
            notes.put(random.nextInt(), supply.name());
        }
        return new Dossier(
                supply.uuid(),
                Stream.generate(supply::name).limit(random.nextInt(5)).toList(),
                notes,
                random.nextBoolean() ? Optional.of(random.nextInt()) : Optional.empty(),
                random.nextBoolean() ? Optional.of(supply.uuid()) : Optional.empty());
    }
}
