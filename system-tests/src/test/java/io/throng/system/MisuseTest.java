package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.Condition;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MisuseTest {
    record Pair(String one, String other) {}

    static final class Crossed extends MorpheusActor {
        final IntProperty role =
                intProperty("role", 0, 9).only(Condition.OWNER_ONLY).only(Condition.INITIAL_ONLY);
    }

    static final class Letters extends MorpheusActor {
        final Property<Pair> pair = recordProperty("pair", new Pair("", ""));
    }

    /** The yard's player as a later patch has it. */
    static final class Walker extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final IntProperty hat = intProperty("hat", 0, 9).initial(3).clientAuthority();
        final ServerRpc<String> dance = serverRpc("dance", String.class, text -> {});
        final ServerRpc<String> say = serverRpc("say", String.class, text -> {});
    }

    private final Yard server = new Yard();
    private final TestWorld world = TestWorld.of(() -> server);

    @Test
    void aSecondConditionIsRefusedRatherThanReplacingTheFirst() {
        assertThatThrownBy(() -> TestWorld.of(() -> types -> types.add(Crossed.class, Crossed::new)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("Crossed.role: it is both OWNER_ONLY and INITIAL_ONLY");
    }

    @Test
    void everyVetOfACallMustPass() {
        TestClient alice = new Yard().join(world);

        Stream.of("", "fine", "x".repeat(20)).forEach(alice.own(Yard.Walker.class).say::call);
        world.settle();

        assertThat(server.log).containsExactly("fine");
    }

    @Test
    void thereIsOneGameStateAndItBeginsPlayFirstOnAJoiner() {
        var hers = new Yard();
        hers.onWalkerBegins = walker -> hers.log.add("begun " + walker.world().gameState(Yard.Weather.class).hasBegun);
        hers.join(world);

        assertThat(hers.log).containsExactly("begun true");
        assertThatThrownBy(() -> world.server().spawn(Yard.Weather.class))
                .hasMessageContaining("of which there is one");
        assertThatThrownBy(() -> world.server().destroy(world.server().gameState(Yard.Weather.class)))
                .hasMessageContaining("lasts as long as the world");
    }

    @Test
    void nothingCanOwnAPlayersActor() {
        Yard.Walker passenger = world.join().onServer(Yard.Walker.class);

        assertThatThrownBy(() -> passenger.setOwner(Yard.shelfAt(world, 0))).hasMessageContaining("nothing can own it");
    }

    @Test
    void valuesThatCouldNotArriveAsTheyAreAreRefusedAndBytesAreCopied() {
        Yard.Shelf shelf = Yard.shelfAt(world, 0);
        shelf.stamp.set(new byte[] {9});
        shelf.stamp.get()[0] = 5;
        Letters letters = TestWorld.of(() -> types -> types.add(Letters.class, Letters::new))
                .server()
                .spawn(Letters.class);

        assertThat(shelf.stamp.get()).containsExactly(9);
        assertThatThrownBy(() -> shelf.label.set("a" + (char) 0xD800)).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> letters.pair.set(new Pair("a".repeat(40_000), "b".repeat(40_000))))
                .hasMessageContaining("80006 bytes");
    }

    @Test
    void aClientCarriesOnWithMembersThatTheServerLacks() {
        TestClient newer = world.connect("newer", "", types -> types.player(Walker.class, Walker::new));
        world.settle();
        Walker me = newer.own(Walker.class);
        assertThat(me.hat.get()).isEqualTo(3);

        me.hat.set(4);
        me.dance.call("tango");
        me.say.call("still here");
        world.settle();

        assertThat(me.hat.get()).isEqualTo(4);
        assertThat(me.hat.isCurrent()).isFalse();
        assertThat(server.log).containsExactly("still here");
    }
}
