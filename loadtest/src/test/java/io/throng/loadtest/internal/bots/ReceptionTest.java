package io.throng.loadtest.internal.bots;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerWorld;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceptionTest {
    private static final int PICTURE_BYTES = 50_000;

    static final class Painter extends MorpheusActor {
        final Movement movement = movement();
        final Property<byte[]> picture = bytesProperty("picture", PICTURE_BYTES);
    }

    static final class Studio implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.player(Painter.class, Painter::new);
        }

        @Override
        public void tick(ServerWorld world, double seconds) {
            world.actors(Painter.class).forEach(each -> each.movement.moveTo(each.movement.x() + seconds, 0, 0));
        }
    }

    private final Simulation world = new Simulation(new Studio(), new EngineSettings(Profile.STANDARD.settings()), 1);
    private final SimClient bot =
            world.connect(world.gateway(0), world.token("bot-0", ""), new Studio(), Conditions.PERFECT);

    @BeforeEach
    void join() {
        world.runUntil("the bot plays", () -> bot.client().state() == ThrongClient.State.PLAYING);
    }

    @Test
    void aLargeValueCountsWhileItArrivesAndNotAllAtItsEnd() {
        byte[] picture = new byte[PICTURE_BYTES];
        new SplittableRandom(1).nextBytes(picture);
        world.server().actors(Painter.class).forEach(each -> each.picture.set(picture));
        bot.setLinkKbps(200);
        long before = bot.bytesReceived();

        Meter first = measure(Duration.ofSeconds(1));
        long between = bot.bytesReceived();
        Meter second = measure(Duration.ofSeconds(10));

        assertThat(first.eventBytes).isBetween(5_000L, between - before);
        assertThat(second.eventBytes).isBetween(5_000L, bot.bytesReceived() - between);
        assertThat(first.eventBytes + second.eventBytes).isBetween(50_000L, 50_500L);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 1, 1", "0.3, 0, 0.62, 0.78", "0, 100, 0.4, 0.9"})
    void packetsThatAreLostOrOvertakenAreNotOnTime(double loss, long jitterMs, double least, double most) {
        bot.setConditions(new Conditions(loss, jitterMs * 1_000_000, jitterMs * 1_000_000, 0));

        Meter meter = measure(Duration.ofSeconds(10));

        assertThat((double) meter.packetsOnTime / meter.packetsSent).isBetween(least, most);
    }

    private Meter measure(Duration duration) {
        var meter = new Meter();
        Reception before = Reception.of(bot.client());
        world.run(duration);
        Reception.of(bot.client()).addSince(before, meter);
        return meter;
    }
}
