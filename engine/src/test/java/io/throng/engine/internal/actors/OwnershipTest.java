package io.throng.engine.internal.actors;

import static io.throng.engine.internal.TinyWorld.pawnOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.players.ClientConnection;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnershipTest {
    private final TinyWorld world = new TinyWorld();
    private final ClientConnection alice = world.connect("alice");
    private final ClientConnection bob = world.connect("bob");
    private final Crate bag = world.crate();
    private final Crate gem = world.crate();

    @BeforeEach
    void aliceHasABagWithAGem() {
        gem.setOwner(bag);
        bag.setOwner(pawnOf(alice));
    }

    @Test
    void aNewOwnerGetsTheWholeTree() {
        assertThat(gem.owningConnection()).contains(alice);

        bag.setOwner(pawnOf(bob));

        assertThat(gem.owningConnection()).contains(bob);
    }

    @Test
    void destroyingAnOwnerReleasesWhatItOwned() {
        world.server.destroy(bag);

        assertThat(gem.isAlive()).isTrue();
        assertThat(gem.owner()).isEmpty();
        assertThat(gem.owningConnection()).isEmpty();
    }

    @Test
    void aCircleOfOwnersIsRefusedAndChangesNothing() {
        assertThatThrownBy(() -> bag.setOwner(gem)).hasMessageContaining("would own itself");

        assertThat(bag.owner()).contains(pawnOf(alice));
    }

    @Test
    void gettingAnActorBackStartsANewPeriodOfOwnership() {
        world.ticks(5);
        assertThat(world.recordOf(gem).isOwnedSince(alice, 5)).isTrue();

        bag.setOwner(pawnOf(bob));
        bag.setOwner(pawnOf(alice));

        assertThat(world.recordOf(gem).isOwnedSince(alice, 5)).isFalse();
        assertThat(world.recordOf(gem).isOwnedSince(alice, 6)).isTrue();
        assertThat(world.recordOf(gem).isOwnedSince(bob, 6)).isFalse();
    }

    @Test
    void movingAnActorWithinOnePlayersTreeKeepsThePeriod() {
        world.ticks(5);

        gem.setOwner(pawnOf(alice));

        assertThat(world.recordOf(gem).isOwnedSince(alice, 1)).isTrue();
    }
}
