package io.throng.loadtest.internal.run;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.ThrongClient;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.client.internal.world.CallObserver;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.loadtest.internal.audit.CallAudit;
import io.throng.loadtest.internal.audit.CallBook;
import io.throng.loadtest.internal.audit.ClientBook;
import io.throng.loadtest.internal.audit.EngineBooks;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.Group;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The last check of a run, on a game that never stops changing and calling, and that gives the check no help. */
class FinalCheckTest implements FinalCheck.Subject {
    static final class Talker extends MorpheusActor {
        final Movement movement = movement();
        final IntProperty age = intProperty("age", 0, 1_000_000);
        final ServerRpc<Integer> ask = serverRpc("ask", Integer.class, this::onAsk);
        final ClientRpc<Integer> answer = clientRpc("answer", Integer.class, number -> ask.call(number + 1));
        final ServerRpc<Integer> note = serverRpc("note", Integer.class, number -> {});
        final ServerRpc<Integer> rare =
                serverRpc("rare", Integer.class, number -> {}).limit(1);
        final ServerRpc<Integer> murmur =
                serverRpc("murmur", Integer.class, number -> {}).unreliable();
        final MulticastRpc<Integer> near = multicastRpc("near", Integer.class, number -> {});
        final MulticastRpc<Integer> all =
                multicastRpc("all", Integer.class, number -> {}).toEveryone();
        final MulticastRpc<Integer> relayed = multicastRpc("relayed", Integer.class, number -> {})
                .toEveryone()
                .fromAuthority();
        final MulticastRpc<Integer> team =
                multicastRpc("team", Integer.class, number -> {}).toGroup();

        private void onAsk(int number) {
            answer.call(number);
        }
    }

    static final class Chatter implements GameMode {
        private final List<Group> teams = new ArrayList<>();

        @Override
        public void declare(ActorTypes types) {
            types.player(Talker.class, Talker::new);
        }

        @Override
        public void start(ServerWorld world) {
            teams.addAll(List.of(world.newGroup("even"), world.newGroup("odd")));
            Talker crier = world.spawn(Talker.class);
            world.every(Duration.ofMillis(50), () -> crier.age.set(crier.age.get() + 1));
        }

        @Override
        public void join(ServerWorld world, Connection player) {
            Talker talker = player.player(Talker.class).orElseThrow();
            Group team = teams.get(player.id() % 2);
            team.add(player);
            talker.team.addressTo(team);
            talker.all.call(-1);
            talker.team.call(-1);
            talker.answer.call(0);
        }

        @Override
        public void tick(ServerWorld world, double seconds) {
            for (Talker talker : world.actors(Talker.class)) {
                talker.movement.moveTo(world.tick(), 0, 0);
                talker.near.call(world.tick());
                talker.all.call(world.tick());
                if (talker.authoritativeClient().isPresent()) {
                    talker.team.call(world.tick());
                }
            }
        }
    }

    private final Simulation world = new Simulation(new Chatter(), new EngineSettings(Profile.STANDARD.settings()), 1);
    private final EngineBooks engine = new EngineBooks(world.server());
    private final List<SimClient> clients = new ArrayList<>();
    private final Map<String, ClientBook> books = new TreeMap<>();
    private Runnable eachSecond = () -> {};
    private int lastTick;

    @BeforeEach
    void tellTheBooksOfEachTick() {
        world.afterEachStep(() -> {
            if (world.server().tick() != lastTick) {
                lastTick = world.server().tick();
                engine.onTickEnd();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2})
    void aSoundRunPassesThoughPlayersJoinAmidCallsAndSomeCallsAreRefused(double loss) {
        for (int i = 0; i < 8; i++) {
            connect(new Conditions(loss, 20_000_000, 5_000_000, 0));
            world.run(Duration.ofMillis(i % 3 * 25L));
        }
        play();
        for (int i = 0; i < 20; i++) {
            Talker talker = clients.get(0).own(Talker.class);
            talker.rare.call(i);
            talker.murmur.call(i);
            talker.relayed.call(i);
        }
        play();

        FinalCheck check = freezeAndCheck();

        assertThat(world.server().parts.counters.snapshot()).containsKey("calls-over-rate");
        assertThat(check.verdict()).isEqualTo(new Verdict(9, 9, true, List.of()));
        assertThat(check.calls().failures()).isEmpty();
        assertThat(requireNonNull(check.calls().toServer()).sent()).isGreaterThan(48);
        assertThat(requireNonNull(check.calls().toClients()).sent()).isGreaterThan(1000);
        assertThat(check.actorsStillChanging()).isZero();
    }

    /** The client's book hears of two calls of the RPC the given numbers of times, and of every other call once. */
    @ParameterizedTest
    @CsvSource({
        "answer, 0, 1, 1 reliable RPCs to clients were lost and 0 ran twice",
        "answer, 2, 1, 0 reliable RPCs to clients were lost and 1 ran twice",
        "answer, 0, 2, 1 reliable RPCs to clients were lost and 1 ran twice",
        "all, 0, 0, 2 reliable RPCs to clients were lost and 0 ran twice",
        "team, 1, 2, 0 reliable RPCs to clients were lost and 1 ran twice",
        "ask, 2, 1, 1 reliable RPCs to the server were lost and 0 ran twice",
        "ask, 0, 1, 0 reliable RPCs to the server were lost and 1 ran twice"
    })
    void aLostOrRepeatedCallFails(String rpc, int first, int second, String failure) {
        connect(Conditions.PERFECT);
        ClientRuntime client = connect(Conditions.PERFECT);
        CallObserver book = requireNonNull(books.get("bot-1"));
        List<Integer> times = new ArrayList<>(List.of(first, second));
        client.observeCalls((type, call, isOutgoing) -> {
            for (int i = call.rpc() == type.rpc(rpc) && !times.isEmpty() ? times.remove(0) : 1; i > 0; i--) {
                book.onCall(type, call, isOutgoing);
            }
        });
        play();

        assertThat(freezeAndCheck().calls().failures()).containsExactly(failure + ", the first for bot-1");
    }

    @Test
    void aCallThatAFullOutboxRefusedIsNotLost() {
        connect(Conditions.PERFECT);
        play();
        Talker talker = clients.get(0).own(Talker.class);
        CallBook book = requireNonNull(books.get("bot-0")).book();
        long before = book.toServer.count;
        int[] queued = {0};

        assertThatThrownBy(() -> {
                    for (; queued[0] < 100_000; queued[0]++) {
                        talker.note.call(queued[0]);
                    }
                })
                .hasMessageContaining("too many calls");

        assertThat(requireNonNull(books.get("bot-0")).book().toServer.count).isEqualTo(before + queued[0]);
    }

    @Test
    void aWrongValueFailsAndAnActorThatIsStillChangingIsOnlyCounted() {
        Replica replica = connectAndPlay();
        Talker crier = world.server().actors(Talker.class).get(0);
        long avatar = clients.get(0).own(Talker.class).id();
        eachSecond = () -> {
            crier.age.set(crier.age.get() + 1);
            replica.actors().filter(actor -> actor.id() == avatar).forEach(actor -> actor.values().fields[0] = -7);
        };

        FinalCheck check = freezeAndCheck();

        assertThat(check.verdict().mismatches()).singleElement().satisfies(mismatch -> {
            assertThat(mismatch.actorId()).isEqualTo(avatar);
            assertThat(mismatch.text()).contains(".movement differs");
        });
        assertThat(check.actorsStillChanging()).isOne();
    }

    @Override
    public List<ActorImage> image() {
        return ActorImage.of(world.server());
    }

    @Override
    public Verdict compare(List<ActorImage> image) {
        return Verdict.of(
                image,
                clients.stream()
                        .map(client ->
                                new Roster.View(requireNonNull(client.client().replica()), Level.BACKGROUND))
                        .toList());
    }

    @Override
    public CallAudit audit() {
        Map<String, CallBook> bots = new TreeMap<>();
        books.forEach((player, book) -> bots.put(player, book.book()));
        return CallAudit.of(bots, engine.byPlayer());
    }

    @Override
    public void waitASecond() {
        world.run(Duration.ofSeconds(1));
        eachSecond.run();
    }

    private ClientRuntime connect(Conditions conditions) {
        String player = "bot-" + clients.size();
        SimClient client = world.connect(world.gateway(0), world.token(player, ""), new Chatter(), conditions);
        var book = new ClientBook(client.client().counters());
        client.client().observeCalls(book);
        clients.add(client);
        books.put(player, book);
        return client.client();
    }

    private Replica connectAndPlay() {
        ClientRuntime client = connect(Conditions.PERFECT);
        play();
        return requireNonNull(client.replica());
    }

    private void play() {
        world.runUntil(
                "all have joined",
                () -> clients.stream().allMatch(client -> client.client().state() == ThrongClient.State.PLAYING));
        world.run(Duration.ofSeconds(1));
    }

    private FinalCheck freezeAndCheck() {
        EngineChild.freeze(world.server());
        waitASecond();
        return FinalCheck.of(this);
    }
}
