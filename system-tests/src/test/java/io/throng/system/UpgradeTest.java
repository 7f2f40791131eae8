package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.ThrongClient;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.CallRefusal;
import io.throng.model.ClientRpc;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRequest;
import io.throng.model.ServerRpc;
import io.throng.model.Vector3;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A handover to a build of the game with other types, while a client of the old build plays on. */
@SuppressWarnings("SameNameButDifferent") // Types are matched by name, so the two builds have to share names.
class UpgradeTest {
    private interface Build extends GameMode {
        @Override
        default boolean canBeTakenOver() {
            return true;
        }
    }

    static final class One implements Build {
        enum Hat {
            CAP,
            CROWN
        }

        record Note(int number, Hat hat) {}

        static final class Hero extends MorpheusActor {
            @Disposable
            final List<Object> heard = new ArrayList<>();

            final Movement movement = movement().clientAuthority();
            final Property<Hat> hat =
                    enumProperty("hat", Hat.CAP).clientAuthority().onChange(heard::add);
            final IntProperty score = intProperty("score", 0, 1000).onChange(heard::add);
            final IntProperty luck = intProperty("luck", 0, 100).serverOnly();
            final ArrayProperty<Note> notes =
                    arrayProperty("notes", Note.class, 100).serverOnly();
            final ServerRpc<Integer> wave =
                    serverRpc("wave", Integer.class, unused -> {}).onRefused((number, reason) -> heard.add(reason));
            final ServerRpc<Note> say = serverRpc("say", Note.class, notes::add);
            final ClientRpc<Integer> ping = clientRpc("ping", Integer.class, heard::add);
            final ClientRpc<Note> tell = clientRpc("tell", Note.class, heard::add);
            final MulticastRpc<Note> announce =
                    multicastRpc("announce", Note.class, heard::add).toEveryone();
            final ServerRequest<Integer, Note> ask =
                    serverRequest("ask", Integer.class, Note.class, (Integer number) -> new Note(number, Hat.CROWN));
        }

        static final class Bag extends MorpheusActor {
            final ArrayProperty<Note> notes = arrayProperty("notes", Note.class, 100);
            final ArrayProperty<Integer> coins = arrayProperty("coins", Integer.class, 100);

            Bag() {
                ownerOnly();
            }
        }

        static final class Relic extends MorpheusActor {}

        static final class Board extends MorpheusActor {
            final IntProperty record = intProperty("record", 0, 1000).persistent();
            final IntProperty round = intProperty("round", 0, 1000);
        }

        @Override
        public void declare(ActorTypes types) {
            types.add(Relic.class, Relic::new)
                    .player(Hero.class, Hero::new)
                    .add(Bag.class, Bag::new)
                    .gameState(Board.class, Board::new);
        }
    }

    /** Everything has another index, and most things another shape. */
    static final class Two implements Build {
        enum Hat {
            HELMET,
            CROWN,
            CAP
        }

        record Note(Hat hat, Optional<Integer> extra, int number) {}

        static final class Hero extends MorpheusActor {
            final IntProperty mood = intProperty("mood", -5, 5).initial(3).clientAuthority();
            final IntProperty luck = intProperty("luck", 0, 100);
            final IntProperty score = intProperty("score", -500, 500).level(Level.BACKGROUND);
            final Property<Hat> hat = enumProperty("hat", Hat.HELMET).clientAuthority();
            final Movement movement = movement().clientAuthority();
            final ArrayProperty<Note> notes =
                    arrayProperty("notes", Note.class, 100).serverOnly();
            final ServerRequest<Integer, Note> ask = serverRequest(
                    "ask",
                    Integer.class,
                    Note.class,
                    (Integer number) -> new Note(Hat.CROWN, Optional.empty(), number));
            final MulticastRpc<Note> announce =
                    multicastRpc("announce", Note.class, note -> {}).toEveryone();
            final ClientRpc<Note> tell = clientRpc("tell", Note.class, note -> {});
            final ServerRpc<Note> say = serverRpc("say", Note.class, notes::add);
        }

        static final class Bag extends MorpheusActor {
            final IntProperty size = intProperty("size", 1, 9).initial(4);
            final ArrayProperty<Integer> coins = arrayProperty("coins", Integer.class, 100);
            final ArrayProperty<Note> notes = arrayProperty("notes", Note.class, 100);

            Bag() {
                ownerOnly();
            }
        }

        static final class Board extends MorpheusActor {
            final IntProperty round = intProperty("round", 0, 1000).persistent();
        }

        @Override
        public void declare(ActorTypes types) {
            types.gameState(Board.class, Board::new).add(Bag.class, Bag::new).player(Hero.class, Hero::new);
        }
    }

    static final class Clashing implements Build {
        static final class Hero extends MorpheusActor {
            final Property<String> score = stringProperty("score", 10);
        }

        @Override
        public void declare(ActorTypes types) {
            types.player(Hero.class, Hero::new);
        }
    }

    private static final One.Note FIRST = new One.Note(1, One.Hat.CROWN);
    private static final One.Note SECOND = new One.Note(2, One.Hat.CAP);

    private final TestWorld world = TestWorld.of(One::new);
    private final TestClient alice = world.join("alice");
    private final One.Hero own = alice.own(One.Hero.class);
    private final One.Hero old = alice.onServer(One.Hero.class);

    @Test
    void valuesAreMatchedByNameAndTheClientKeepsItsObjectsAndSeesNoChange() {
        own.hat.set(One.Hat.CROWN);
        own.movement.moveTo(3, 4, 0);
        old.score.set(70);
        old.luck.set(8);
        world.settle();
        own.heard.clear();
        alice.client().crowd();

        world.handOver(Two::new);
        world.settle();

        Two.Hero now = alice.onServer(Two.Hero.class);
        assertThat(List.of(now.score.get(), now.luck.get(), now.mood.get())).containsExactly(70, 8, 3);
        assertThat(now.hat.get()).isEqualTo(Two.Hat.CROWN);
        assertThat(alice.own(One.Hero.class)).isSameAs(own);
        assertThat(own.heard).isEmpty();
        assertThat(alice.client().crowd().pose(own, alice.world().time()).position())
                .isEqualTo(new Vector3(3, 4, 0));

        own.hat.set(One.Hat.CAP);
        now.score.set(71);
        world.settle();
        assertThat(now.hat.get()).isEqualTo(Two.Hat.CAP);
        assertThat(own.heard).containsExactly(70);
        assertThat(world.join("bob").own(Two.Hero.class).mood.get()).isEqualTo(3);
    }

    @Test
    void theServersUnacknowledgedMessagesArriveInTheNewTypes() {
        One.Bag bag = world.server().spawn(One.Bag.class, made -> made.setOwner(old));
        bag.notes.add(FIRST);
        bag.coins.add(1);
        world.settle();
        CompletableFuture<One.Note> answer = own.ask.ask(7);
        world.run(Duration.ofMillis(8));
        alice.link().loss(1);
        world.tick();
        old.tell.call(FIRST);
        old.ping.call(5);
        old.announce.call(SECOND);
        old.movement.teleport(9, 0, 0);
        bag.notes.add(SECOND);
        bag.coins.add(2);
        world.tick();

        world.handOver(Two::new);
        world.run(Duration.ofMillis(200));
        assertThat(own.heard).isEmpty();
        alice.link().loss(0);
        world.settle();

        assertThat(own.heard).containsExactlyInAnyOrder(FIRST, SECOND);
        assertThat(answer).isCompletedWithValue(new One.Note(7, One.Hat.CROWN));
        assertThat(own.movement.x()).isEqualTo(9);
        One.Bag held = alice.world().actors(One.Bag.class).get(0);
        assertThat(held.notes.asList()).containsExactly(FIRST, SECOND);
        assertThat(held.coins.asList()).containsExactly(1, 2);
    }

    @Test
    void theClientsUnacknowledgedCallsRunOnceAndOneThatTheNewBuildLacksIsRefused() {
        own.say.call(FIRST);
        own.wave.call(1);
        world.run(Duration.ofMillis(8));
        alice.link().loss(1);
        own.wave.call(2);
        own.say.call(SECOND);

        world.handOver(Two::new);
        world.run(Duration.ofMillis(200));
        alice.link().loss(0);
        world.settle();

        assertThat(alice.onServer(Two.Hero.class).notes.asList())
                .containsExactly(
                        new Two.Note(Two.Hat.CROWN, Optional.empty(), 1),
                        new Two.Note(Two.Hat.CAP, Optional.empty(), 2));
        assertThat(own.heard).containsExactly(CallRefusal.NO_RECEIVER);
    }

    @Test
    void anActorWhoseTypeHasGoneEndsPlayOnAClientThatMissedItsDestruction() {
        One.Relic relic = world.server().spawn(One.Relic.class);
        world.settle();
        One.Relic seen = alice.replicaOf(relic);
        alice.link().loss(1);
        world.server().destroy(relic);

        world.handOver(Two::new);
        world.run(Duration.ofMillis(200));
        alice.link().loss(0);
        world.settle();

        assertThat(seen.isAlive()).isFalse();
        assertThat(alice.client().state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @Test
    void aPersistentValueThatTheNewBuildDropsIsSetAsideAndOneThatItAddsIsSaved() {
        world.server().gameState(One.Board.class).record.set(99);
        world.server().gameState(One.Board.class).round.set(3);

        world.handOver(Two::new);

        assertThat(world.restarted(One::new)
                        .server()
                        .gameState(One.Board.class)
                        .record
                        .get())
                .isEqualTo(99);
        assertThat(world.restarted(Two::new)
                        .server()
                        .gameState(Two.Board.class)
                        .round
                        .get())
                .isEqualTo(3);
    }

    @Test
    void aBuildThatCannotHoldTheWorldIsRefusedWithTheReasonAndCanBeTriedAgain() {
        old.score.set(900);
        assertThatThrownBy(() -> world.handOver(Two::new))
                .hasMessageContaining("cannot hold the value of Hero#")
                .hasMessageContaining(".score: 900 is outside int -500..500");
        old.score.set(1);
        One.Relic relic = world.server().spawn(One.Relic.class);
        assertThatThrownBy(() -> world.handOver(Two::new)).hasMessageContaining("actors of the type Relic");
        world.server().destroy(relic);
        assertThatThrownBy(() -> world.handOver(Clashing::new))
                .hasMessageContaining("disconnect every client")
                .hasMessageContaining("Hero.score");

        world.handOver(Two::new);
        world.settle();

        assertThat(own.score.get()).isEqualTo(1);
    }
}
