package io.throng.engine.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PersistenceTest {
    private final TinyWorld world = new TinyWorld();

    @Test
    void aKeyBringsBackOnlyThePersistentValuesAndTheyWinOverTheSetUp() {
        Crate first = chest(world, 5);
        first.label.set("not kept");
        world.server.destroy(first);

        Crate second = chest(world, 99);

        assertThat(second.coins.get()).isEqualTo(5);
        assertThat(second.label.get()).isEmpty();
    }

    @Test
    void aCaptureIsNotAffectedByLaterChanges() {
        Crate chest = chest(world, 5);
        Supplier<Checkpoint> capture = world.parts.persistence.capture();
        chest.coins.set(6);
        world.server.ban("mallory", "cheating");

        var restarted = new TinyWorld();
        restarted.parts.persistence.restore(capture.get());

        assertThat(chest(restarted, 0).coins.get()).isEqualTo(5);
        assertThat(restarted.server.bans()).isEmpty();
    }

    @Test
    void aKeyThatIsForgottenWhileItsActorLivesIsNotSavedAgain() {
        Crate chest = chest(world, 5);

        world.server.forget(Crate.class, "chest");
        world.server.destroy(chest);

        assertThat(world.parts.persistence.capture().get().actors()).isEmpty();
    }

    @Test
    void twoLiveActorsCannotShareAKey() {
        chest(world, 5);

        assertThatThrownBy(() -> chest(world, 6)).hasMessageContaining("already has the key 'chest'");
        assertThat(world.server.actorCount()).isEqualTo(1);
    }

    private static Crate chest(TinyWorld in, int coins) {
        return in.server.spawn(Crate.class, "chest", crate -> crate.coins.set(coins));
    }
}
