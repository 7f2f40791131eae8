package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Datagrams to both halves of a handshake, and to the seals that those agree on. */
final class HandshakeTarget implements Target {
    private enum Action {
        TO_GATEWAY,
        TO_CLIENT,
        SEALED_TO_GATEWAY,
        SEALED_TO_CLIENT
    }

    private final List<Frame> genuine = new ArrayList<>();

    HandshakeTarget() {
        var seals = new Seals();
        while (!seals.hasKeys(true)) {
            byte[] request = seals.fromClient();
            byte[] answer = seals.toGateway(request);
            seals.toClient(answer);
            genuine.add(Frame.of(Action.TO_GATEWAY, request));
            genuine.add(Frame.of(Action.TO_CLIENT, answer));
        }
        for (int length : new int[] {0, 12, 40}) {
            genuine.add(Frame.of(Action.SEALED_TO_GATEWAY, seals.seal(true, new byte[length])));
            genuine.add(Frame.of(Action.SEALED_TO_CLIENT, seals.seal(false, new byte[length])));
        }
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.concat(Stream.of(genuine), genuine.stream().map(List::of))
                .map(Frame::join)
                .toList();
    }

    @Override
    public Consumer<byte[]> prepare() {
        var seals = new Seals();
        List<Frame> unopened = new ArrayList<>(genuine);
        return input -> Frame.split(input).forEach(frame -> deliver(frame, seals, unopened));
    }

    private static void deliver(Frame frame, Seals seals, List<Frame> unopened) {
        byte[] datagram = frame.upTo(Seals.MAX_DATAGRAM_BYTES + 1);
        Action action = frame.action(Action.values());
        boolean isClient = action == Action.SEALED_TO_CLIENT;
        if (action == Action.TO_GATEWAY) {
            byte[] answer = seals.toGateway(datagram);
            check(answer == null || answer.length <= datagram.length, "an answer is larger than its question");
        } else if (action == Action.TO_CLIENT) {
            // A client that has its keys no longer listens to its handshake.
            if (!seals.hasKeys(true)) {
                seals.toClient(datagram);
            }
        } else if (seals.hasKeys(isClient) && seals.opens(isClient, datagram)) {
            check(
                    unopened.removeIf(
                            sent -> sent.action(Action.values()) == action && Arrays.equals(sent.body(), datagram)),
                    "a forged or repeated datagram was opened");
        }
    }
}
