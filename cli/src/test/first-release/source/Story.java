package keep;

import static keep.Play.OUT;

import io.throng.client.*;
import io.throng.host.ThrongHost;
import io.throng.model.*;
import io.throng.testkit.*;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;

/** Uses the rest of the API, in the test kit and in a host, and prints what happens. */
final class Story {
    private static final WorldSettings SETTINGS = WorldSettings.STANDARD
            .withPlaces(20, 100)
            .withBudgetKbps(300)
            .withChunks(512, 8)
            .withMaxPlayers(10)
            .withMaxBoosted(2)
            .withMaxActorsPerClient(8)
            .withGatewayCacheMb(16);

    private final Game game = new Game();
    private final Game bobsGame = new Game();
    private final TestWorld world = TestWorld.of(() -> game, SETTINGS, 7);
    private final ServerWorld server = world.server();
    private final TestClient ada = world.connect("ada", "", new Game());
    private final TestClient bob = world.connect("bob", "", bobsGame);

    static void tell() throws Exception {
        Story story = new Story();
        story.play(2);
        story.properties();
        story.calls();
        story.driving();
        story.worldAndPlayers();
        try (ThrongHost host = ThrongHost.start(new Game(), SETTINGS.withCheckpoint(Path.of("host.checkpoint")));
                ThrongClient client = host.join("cy", "", new Game())) {
            Play.until(client, () -> client.state() == ThrongClient.State.PLAYING);
            OUT.println("hosted " + host.onServer(world -> world.connections().get(0).playerId()).get() + " among "
                    + client.world().actorCount());
        }
    }

    private void play(int seconds) {
        world.run(Duration.ofSeconds(seconds));
    }

    private void properties() {
        ada.link().delay(Duration.ofMillis(20), Duration.ofMillis(5));
        Knight truth = ada.onServer(Knight.class);
        Knight own = ada.own(Knight.class);
        Knight seen = bob.replicaOf(truth);
        Group party = server.newGroup("owls");
        party.add(bob.connection());
        party.add(ada.connection());
        truth.say.addressTo(party);
        truth.waypoint.addressTo(party);
        truth.waypoint.set(new Vector3(1.5, 2, 0));
        truth.purse.set(12);
        truth.isMarked.set(true);
        truth.bag.setAll(List.of(1, 2, 3));
        own.stance.set(4);
        own.movement.moveTo(3, 4, 0);
        own.movement.face(90);
        server.spawn(Game.Diary.class, diary -> {
            diary.text.set("dear diary");
            diary.setOwner(truth);
        });
        play(1);
        own.stance.set(9);
        truth.bag.remove(1);
        play(1);
        for (Knight each : List.of(truth, own, seen)) {
            OUT.println(List.of(each.name.get(), each.movement.pose(), each.stance.get(), each.purse.get(), each.isMarked.get(),
                    each.waypoint.get(), each.bag.asList(), each.hasAuthority(), each.heard));
            each.heard.clear();
        }
        OUT.println("diaries " + ada.world().actors(Game.Diary.class).get(0).text.get() + " " + bob.world().actors(Game.Diary.class));
    }

    private void calls() {
        Knight truth = ada.onServer(Knight.class);
        Knight seen = bob.replicaOf(truth);
        Crowd crowd = bob.client().crowd();
        Payload map = Payload.of(new byte[20_000]);
        List<Runnable> steps = List.of(
                () -> bob.own(Knight.class).strike.call(new Knight.Blow(Optional.of(seen), 0)),
                () -> bob.own(Knight.class).strike.call(new Knight.Blow(Optional.of(seen), 30), crowd.shownTime(seen, bob.world().time())),
                () -> seen.whisper.tryCall("psst"),
                () -> ada.own(Knight.class).say.call("hoot"),
                () -> ada.own(Knight.class).wave.call(true),
                () -> server.gameState(Game.State.class).news.call("dawn"),
                () -> {
                    ada.link().loss(0.1).kbps(1000);
                    truth.offer.call(map.id());
                    truth.transfers().send(map);
                });
        for (Runnable step : steps) {
            step.run();
            play(2);
        }
        ada.link().loss(0);
        OUT.println("ada heard " + new TreeSet<>(ada.own(Knight.class).heard));
        OUT.println("bob heard " + new TreeSet<>(seen.heard) + " and " + bob.world().gameState(Game.State.class).lastNews);
        OUT.println("drawn at " + crowd.pose(seen, bob.world().time()).position() + " among "
                + crowd.fill(bob.world().time(), new float[crowd.count() * Crowd.STRIDE]));
    }

    private void driving() {
        Game.Cart cart = server.spawn(Game.Cart.class);
        cart.setOwner(ada.onServer(Knight.class));
        play(1);
        ada.replicaOf(cart).drive.set(new Game.Cart.Reins(5));
        bob.onServer(Knight.class).movement.attachTo(cart.movement, new Vector3(0, 0, 1), 0);
        play(4);
        OUT.println("cart " + cart.movement.x() + " " + bob.replicaOf(cart).movement.x() + " " + ada.replicaOf(cart).drive.isPredicting()
                + ", rider " + ada.replicaOf(bob.onServer(Knight.class)).movement.position());
        bob.onServer(Knight.class).movement.detach();
        ada.onServer(Knight.class).movement.teleport(-500, 0, 0);
        bob.client().focus().pin(bob.replicaOf(cart));
        server.focus(ada.connection()).allowViewpoint(false);
        play(1);
        OUT.println("ada " + ada.own(Knight.class).movement.position() + ", boosted " + cart.boost() + ", pinned "
                + bob.client().focus().pinned().size() + ", near " + server.near(new Vector3(10, 0, 0), 3, Knight.class).size());
    }

    private void worldAndPlayers() {
        List<String> rung = new ArrayList<>();
        server.after(Duration.ofMillis(500), () -> rung.add("once"));
        server.every(Duration.ofMillis(100), () -> rung.add("never")).cancel();
        server.load("attic");
        play(1);
        Play.describe(bob.world());
        server.unload("attic");
        TestClient spy = world.connect("eve", "spy", new Game());
        server.kick(ada.connection(), "bedtime");
        play(2);
        OUT.println(List.of(rung, game.log, bobsGame.log, spy.client().disconnect(), ada.client().disconnect()));
        server.gameState(Game.State.class).fill(5);
        OUT.println(world.restarted(Game::new).server().gameState(Game.State.class).describe());
    }
}
