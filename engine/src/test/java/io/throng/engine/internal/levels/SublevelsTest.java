package io.throng.engine.internal.levels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.model.ServerWorld;
import io.throng.model.internal.settings.WorldLimits;
import org.junit.jupiter.api.Test;

class SublevelsTest {
    private static final String LEVEL = """
            [actors.shelf]
            type = "Crate"

            [sublevels.cellar.actors.gem]
            type = "Crate"
            owner = "shelf"
            properties = { coins = 3 }
            """;

    private final ServerWorld server = new TinyWorld(WorldLimits.DEFAULT, LEVEL).server;

    @Test
    void loadingOrUnloadingTwiceIsTheSameAsOnce() {
        server.load("cellar");
        server.load("cellar");
        assertThat(server.actorCount()).isEqualTo(2);

        server.unload("cellar");
        server.unload("cellar");
        assertThat(server.actorCount()).isEqualTo(1);
    }

    @Test
    void aPersistentValueWinsOverTheFileWhenASublevelIsLoadedAgain() {
        server.load("cellar");
        assertThat(actor("gem").coins.get()).isEqualTo(3);
        actor("gem").coins.set(4);

        server.unload("cellar");
        server.load("cellar");

        assertThat(actor("gem").coins.get()).isEqualTo(4);
    }

    @Test
    void anActorWhoseOwnerHasBeenDestroyedIsLoadedWithoutOne() {
        server.load("cellar");
        assertThat(actor("gem").owner()).contains(actor("shelf"));
        server.unload("cellar");

        server.destroy(actor("shelf"));
        server.load("cellar");

        assertThat(actor("gem").owner()).isEmpty();
    }

    @Test
    void theLevelItselfCannotBeUnloaded() {
        assertThatThrownBy(() -> server.unload(""))
                .hasMessage("there is no sublevel named ''; the level file has [cellar]");
    }

    @Test
    void aSublevelMayNotReferToAnotherEvenIfNeitherIsLoaded() {
        String level = LEVEL + """
                [sublevels.attic.actors.box]
                type = "Crate"
                owner = "gem"
                """;

        assertThatThrownBy(() -> new TinyWorld(WorldLimits.DEFAULT, level))
                .hasMessageStartingWith("level.toml, line 10: sublevels.attic.actors.box.owner is \"gem\"");
    }

    private Crate actor(String name) {
        return server.startupActor(name, Crate.class).orElseThrow();
    }
}
