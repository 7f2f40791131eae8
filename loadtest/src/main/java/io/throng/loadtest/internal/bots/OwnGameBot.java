package io.throng.loadtest.internal.bots;

import io.throng.client.Bot;
import io.throng.client.internal.world.ClientWorld;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.ActorId;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A player of a user's game, which does what that game's {@link Bot} says. */
final class OwnGameBot extends RunningBot {
    private final MeasuredClient client;
    private final Bot bot;
    private final RandomGenerator random;
    private final int[] fields = new int[ActorType.YAW];
    private boolean hasStarted;
    private boolean hasThrown;

    OwnGameBot(
            BotReactor.Port port,
            MeasuredClient client,
            Bot bot,
            RandomGenerator random,
            Meter meter,
            long connectDueNs) {
        super(port, meter, connectDueNs);
        this.client = client;
        this.bot = bot;
        this.random = random;
        client.endTick(System.nanoTime());
    }

    @Override
    BotClient client() {
        return client;
    }

    @Override
    void act(long dueNs) {
        if (hasThrown) {
            return;
        }
        try {
            if (!hasStarted) {
                hasStarted = true;
                if (!client.isFull) {
                    listOnlyNearPlayers();
                }
                bot.start(client.runtime, random);
            }
            bot.tick(client.runtime, random, 1.0 / client.runtime.world().tickHz());
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            hasThrown = true;
            meter.thrown.add(e + whereInTheBot(e));
        }
        logMove(dueNs);
    }

    private void listOnlyNearPlayers() {
        client.runtime
                .own(MorpheusActor.class)
                .filter(avatar -> !ActorId.isPrivate(avatar.id()))
                .ifPresent(
                        avatar -> ((ClientWorld) client.runtime.world()).listing.limitToForeground(avatar.getClass()));
    }

    private String whereInTheBot(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().equals(bot.getClass().getName()))
                .findFirst()
                .map(frame -> ", at " + frame)
                .orElse("");
    }

    /** Logs the avatar's position if the client writes it. A move that the server makes has no due time to measure from. */
    private void logMove(long dueNs) {
        MorpheusActor avatar = client.runtime.own(MorpheusActor.class).orElse(null);
        Movement movement = avatar == null ? null : ActorHandle.of(avatar).movement();
        if (avatar != null && movement != null && client.writesMovement(avatar.id())) {
            double metresPerUnit = client.replica().description().settings().metresPerUnit();
            fields[0] = (int) Math.rint(movement.x() / metresPerUnit);
            fields[1] = (int) Math.rint(movement.y() / metresPerUnit);
            fields[2] = (int) Math.rint(movement.z() / metresPerUnit);
            setAvatar(avatar.id());
            log.add(fields, dueNs);
        }
    }
}
