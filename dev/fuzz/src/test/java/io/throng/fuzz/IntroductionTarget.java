package io.throng.fuzz;

import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.admission.Introduction;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.patches.TypeMatch;
import io.throng.model.internal.types.ActorType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A client's types, to the matching that an engine does. Whatever conversions result are then given the input as a value. */
final class IntroductionTarget implements Target {
    private final List<ActorType> own = ActorClasses.of(new Zoo()).types();

    @Override
    public List<byte[]> seeds() {
        return own.stream()
                .map(type -> new Introduction("1.0", List.of(), List.of(type)).encode())
                .toList();
    }

    @Override
    public Consumer<byte[]> prepare() {
        return input -> {
            try {
                for (ActorType type : Introduction.decode(input).types()) {
                    own.stream()
                            .filter(each -> each.name().equals(type.name()))
                            .forEach(each -> match(type, each, input));
                }
            } catch (MalformedException declared) {
                // The engine would refuse the client.
            }
        };
    }

    private static void match(ActorType client, ActorType server, byte[] value) {
        TypeMatch match;
        try {
            match = new TypeMatch(client, server);
        } catch (IllegalArgumentException mismatch) {
            return;
        }
        Stream.of(match.properties, match.arguments, match.answers)
                .flatMap(Arrays::stream)
                .filter(Objects::nonNull)
                .flatMap(translation -> Stream.of(translation.toClient(), translation.toServer()))
                .forEach(conversion -> {
                    try {
                        conversion.applyToEntry(value);
                    } catch (MalformedException declared) {
                        // The value would not be current.
                    }
                });
    }
}
