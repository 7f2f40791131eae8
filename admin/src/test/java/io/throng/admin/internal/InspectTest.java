package io.throng.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.admin.internal.Museum.Bench;
import io.throng.admin.internal.Museum.Catalogue;
import io.throng.admin.internal.Museum.Clock;
import io.throng.admin.internal.Museum.Drone;
import io.throng.admin.internal.Museum.Exhibit;
import io.throng.admin.internal.Museum.Loan;
import io.throng.admin.internal.Museum.Painting;
import io.throng.admin.internal.Museum.Pebble;
import io.throng.admin.internal.Museum.Ticket;
import io.throng.admin.internal.Museum.Tower;
import io.throng.admin.internal.Museum.Visitor;
import io.throng.admin.internal.http.Body;
import io.throng.admin.internal.http.Refusal;
import io.throng.admin.internal.http.Route;
import io.throng.base.internal.text.Names;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.internal.settings.LevelSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.ActorId;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs the routes against a simulated world, and compares what they say with what its clients hold. */
class InspectTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ReplicationSettings SMALL = new ReplicationSettings(
            30,
            new LevelSettings(Level.FOREGROUND, 3, 30, 1, 8),
            new LevelSettings(Level.MIDGROUND, 6, 10, 8, 5),
            new LevelSettings(Level.BACKGROUND, 0, 2, 32, 4),
            4,
            500);

    private final Simulation world = new Simulation(new Museum(), new EngineSettings(SMALL), 1);
    private final ServerWorld server = world.server();
    private final SimGateway second = world.addGateway(100, 3);
    private final List<Route> routes = new InspectRoutes(new WorldThread() {
                @Override
                public <T> CompletableFuture<T> command(Function<GameWorld, T> action) {
                    CompletableFuture<T> done =
                            CompletableFuture.completedFuture(world.server()).thenApply(action);
                    if (!done.isCompletedExceptionally() && done.join() instanceof CompletableFuture<?> later) {
                        world.runUntil("the question is answered", later::isDone);
                    }
                    return done;
                }
            })
            .routes();
    private final SimClient ada = world.join("ada");
    private final SimClient bob = world.join("bob", second);
    private final Group guards = server.group("guards");

    @Test
    void theAnswerIsWhatEachClientHoldsAtEveryLevelAndUnderEveryCondition() {
        Map<String, SimClient> clients = Map.of("ada", ada, "bob", bob, "cy", world.join("cy", second));
        guards.add(connection("bob"));
        visitor("cy").movement.teleport(200, 0, 0);
        List<Exhibit> all = new ArrayList<>(row(20));
        Painting owned = place(Painting.class, 900);
        Painting hidden = place(Painting.class, 3);
        Painting pinned = place(Painting.class, 910);
        Painting boosted = place(Painting.class, 920);
        Painting carrier = place(Painting.class, 205);
        Ticket ticket = place(Ticket.class, 930);
        Ticket lent = server.spawn(Ticket.class, connection("bob"), made -> made.serial.set(1));
        all.addAll(List.of(owned, hidden, pinned, boosted, carrier, ticket, lent));
        all.addAll(List.of(
                place(Tower.class, 940), place(Clock.class, 950), place(Pebble.class, 1), place(Bench.class, 2)));
        List.of(owned, hidden, ticket, lent).forEach(each -> each.setOwner(visitor("ada")));
        server.hide(hidden);
        server.focus(connection("bob")).pin(pinned);
        boosted.boost();
        visitor("cy").movement.attachTo(carrier.movement, Vector3.ZERO, 0);
        Set<String> seen = new TreeSet<>();

        compareAll(all, clients, 1, seen);
        assertThat(property(inspect(visitor("cy"), "bob"), "movement").at("/server/relativeTo/webId"))
                .isEqualTo(inspect(carrier, "bob").required("actor").required("webId"));
        List.of(owned, hidden, ticket).forEach(each -> each.setOwner(visitor("bob")));
        guards.remove(connection("bob"));
        guards.add(connection("ada"));
        visitor("ada").movement.teleport(150, 0, 0);
        compareAll(all, clients, 2, seen);

        assertThat(seen)
                .containsExactlyInAnyOrder(
                        "foreground [rank]",
                        "foreground [owner]",
                        "foreground [authority]",
                        "foreground [pin]",
                        "foreground [boost]",
                        "foreground [carrier]",
                        "foreground [minimum-level]",
                        "midground [rank]",
                        "midground [minimum-level, rank]",
                        "midground [rank, maximum-level]",
                        "background [rank]",
                        "background [maximum-level]",
                        "null [hidden-actor]",
                        "null [private-actor]",
                        "server-only",
                        "hidden-actor",
                        "private-actor",
                        "level",
                        "owner-only",
                        "skip-owner",
                        "group",
                        "precision");
    }

    @Test
    void eachWithheldValueHasAllItsReasonsAndEachLevelItsReach() {
        assertThat(inspect(visitor("ada"), "bob")
                        .at("/client/ranking/midground/reach")
                        .isNull())
                .isTrue();
        List<Painting> row = row(12);
        Painting far = row.get(11);
        row.get(0).setOwner(visitor("ada"));
        world.settle();

        assertThat(withheld(inspect(row.get(0), "ada")))
                .isEqualTo(
                        "{code=[group], cost=[server-only], reviews=[skip-owner], rounds=[group], rumour=[skip-owner], unaddressed=[group]}");
        JsonNode answer = inspect(far, "bob");
        assertThat(withheld(answer)).contains("middle=[level]", "artist=[level]", "price=[level, owner-only]");
        assertThat(property(answer, "code").get("group").asText()).isEqualTo("guards");
        assertThat(answer.at("/client/ranking/distance").asDouble())
                .isCloseTo(far.movement.position().distanceTo(Vector3.ZERO), within(0.001));
        assertThat(answer.at("/client/ranking/midground/places").asInt()).isEqualTo(6);
        assertThat(answer.at("/client/ranking/midground/configuredPlaces").asInt())
                .isEqualTo(6);
        // Ada's visitor takes one of the two levels' nine places, so the last goes to the eighth painting.
        assertThat(answer.at("/client/ranking/midground/reach").asDouble()).isBetween(70.0, 81.0);
    }

    @Test
    void lookingChangesNothingThatAClientIsSent() {
        assertThat(bytesSentToAda(true)).isEqualTo(new InspectTest().bytesSentToAda(false));
    }

    @Test
    void bothHalvesAreOfOneTickWhileTheActorChanges() {
        Painting painting = place(Painting.class, 1);
        world.settle();
        world.afterEachStep(() -> painting.near.set(painting.near.get() + 1));

        JsonNode near = property(inspect(painting, "bob"), "near");

        assertThat(near.get("sent")).isEqualTo(near.get("server"));
        assertThat(near.get("server").asInt()).isPositive().isLessThan(painting.near.get());
    }

    @Test
    void aPinOrAViewpointThatTheGameForbidsIsNamed() {
        Painting far = row(12).get(11);
        server.focus(connection("bob")).allowPins(false);
        server.focus(connection("bob")).allowViewpoint(false);
        world.settle();
        bob.client().focus().pin(bob.replicaOf(far));
        bob.client().focus().viewFrom(far.movement.position());
        world.settle();

        assertThat(levelOf(inspect(far, "bob"))).isEqualTo("background [rank, pin-forbidden, viewpoint-ignored]");
    }

    @Test
    void changesThatWaitForANarrowPathAreQueued() {
        Painting painting = place(Painting.class, 1);
        Ticket ticket = place(Ticket.class, 1);
        ticket.setOwner(visitor("bob"));
        world.settle();
        bob.setLinkKbps(32);
        for (String letter : List.of("a", "b", "c")) {
            painting.story.set(letter.repeat(40_000));
            ticket.story.set(letter.repeat(40_000));
            world.run(Duration.ofMillis(200));
        }

        for (Exhibit each : List.of(painting, ticket)) {
            JsonNode answer = inspect(each, "bob");
            assertThat(texts(property(answer, "story").get("notes"))).containsExactly("queued");
            assertThat(property(answer, "years").get("notes")).isEmpty();
            assertThat(answer.at("/client/unacknowledgedBytes").asInt()).isGreaterThan(40_000);
            assertThat(bob.replicaOf(each).story.get()).isNotEqualTo(each.story.get());
        }
        bob.setLinkKbps(10_000);
        world.settle();
        assertThat(property(inspect(painting, "bob"), "story").get("notes")).isEmpty();
    }

    @Test
    void aMidgroundThatHasShrunkForLackOfBandwidthIsNamed() {
        List<Painting> row = row(300);
        world.settle();
        var random = new Random(1);
        world.afterEachStep(() -> row.forEach(each -> each.far.set(random.nextInt(1_000_000))));
        bob.setLinkKbps(24);
        Painting sixth = row.get(5);
        world.runUntil("the midground shrinks", () -> bob.replicaOf(sixth).level() == Level.BACKGROUND);

        JsonNode answer = inspect(sixth, "bob");

        assertThat(levelOf(answer)).isEqualTo("background [rank, bandwidth]");
        assertThat(answer.at("/client/fidelity").asText()).isNotEqualTo("full");
        assertThat(levelOf(inspect(sixth, "ada"))).isEqualTo("midground [rank]");
    }

    @Test
    void aClientsMovesAreShownAsTheyArePublished() {
        Drone drone = server.spawn(Drone.class, connection("ada"), made -> {});
        world.settle();
        Drone own = ada.replicaOf(drone);
        world.afterEachStep(() -> own.movement.moveTo(own.movement.x() + 0.02, 0, 0));
        world.run(Duration.ofSeconds(1));

        JsonNode seen = property(inspect(drone, "bob"), "movement");

        assertThat(texts(seen.get("notes"))).containsExactly("jitter-buffer");
        assertThat(seen.at("/sent/x").asDouble())
                .isLessThan(seen.at("/server/x").asDouble());
        assertThat(texts(property(inspect(drone, "ada"), "movement").get("notes")))
                .contains("client-authority");
    }

    @Test
    void valuesAreShownAsTheGameSetThem() {
        Painting hidden = place(Painting.class, 1);
        server.hide(hidden);
        Catalogue catalogue = server.spawn(Catalogue.class, made -> {
            made.weight.set(0.1f);
            made.share.set(0.3);
            made.visits.set(Long.MAX_VALUE);
            made.seal.set(new byte[] {1, -1});
            made.loan.set(new Loan("<Tate>", Optional.of(1.1f)));
            made.rooms.put("east", 4);
            made.star.set(Optional.of(hidden));
            made.tour.setAll(List.of(Optional.empty(), Optional.of(hidden)));
        });
        catalogue.guard.set(Optional.of(catalogue.lock));
        world.settle();
        assertThat(levelOf(inspect(catalogue, "bob"))).isEqualTo("background [no-position]");
        catalogue.boost();
        world.settle();

        JsonNode answer = inspect(catalogue, "bob");

        String reference = "{'#actor':'" + idOf(hidden) + "','webId':"
                + inspect(hidden, "bob").at("/actor/webId") + ",'type':'Painting'}";
        assertThat(answer.get("properties")
                        .valueStream()
                        .map(each -> each.get("server").toString().replace('"', '\'')))
                .containsExactly(
                        "0.1",
                        "0.3",
                        "9223372036854775807",
                        "{'#hex':'01ff'}",
                        "{'to':'<Tate>','fee':1.1}",
                        "[{'key':'east','value':4}]",
                        reference,
                        "{'#actor':'" + idOf(catalogue) + "','webId':" + answer.at("/actor/webId")
                                + ",'type':'Catalogue','component':'lock'}",
                        "[null," + reference + "]");
        assertThat(bob.replicaOf(catalogue).star.get()).isEmpty();
        assertThat(answer.get("properties")
                        .valueStream()
                        .filter(each -> texts(each.get("notes")).contains("unseen-reference"))
                        .map(each -> each.get("name").asText()))
                .containsExactly("star", "tour");
    }

    @Test
    void anActorIsFoundByAnyOfItsIdsOrThroughItsPlayer() {
        Ticket ticket = place(Ticket.class, 1);
        ticket.setOwner(visitor("bob"));
        row(3);

        JsonNode listed = post("/actors", Map.of("player", "bob")).get("actors");
        assertThat(listed.findValuesAsText("type")).containsExactly("Visitor", "Ticket");
        long webId = listed.get(1).get("webId").asLong();
        for (Object name : List.of(idOf(ticket), "#" + idOf(ticket), webId, "#" + webId, ticket.id())) {
            JsonNode answer = post("/inspect", Map.of("actor", name));
            assertThat(answer.get("actor")).isEqualTo(listed.get(1));
            assertThat(answer.has("client")).isFalse();
        }
        assertThat(post("/inspect", Map.of("player", "bob")).get("actor")).isEqualTo(listed.get(0));
        JsonNode some = post("/actors", Map.of("type", "Painting", "limit", 2));
        assertThat(some.get("actors").findValuesAsText("type")).containsExactly("Painting", "Painting");
        assertThat(some.get("hasMore").asBoolean()).isTrue();
    }

    @Test
    void aQuestionAboutWhatIsNotThereSaysSo() {
        Painting gone = place(Painting.class, 1);
        server.destroy(gone);
        world.join("fan");

        assertRefused(Map.of(), 400, "give an 'actor'");
        assertRefused(Map.of("player", "eve"), 404, "no such player");
        assertRefused(Map.of("connection", 99), 404, "no such connection");
        assertRefused(Map.of("player", "ada", "connection", connection("bob").id()), 404, "another player's");
        assertRefused(Map.of("player", "fan"), 404, "no actor of its own");
        for (String actor : List.of(idOf(gone), "door", "", "9999999.1", "9".repeat(18), "9".repeat(30), "-1")) {
            assertRefused(Map.of("actor", actor, "player", "ada"), 404, "no live actor");
        }
        assertThatThrownBy(() -> post("/actors", Map.of("type", "Vase")))
                .hasMessageContainingAll("no such type", "Painting");
    }

    @Test
    void aPlayerWithSeveralConnectionsHasToBeNarrowedToOne() {
        Visitor first = visitor("ada");
        world.join("ada", second);
        List<Integer> ids =
                server.connections("ada").stream().map(Connection::id).toList();

        assertRefused(Map.of("player", "ada"), 409, "the connections " + ids);
        assertThat(ids.stream().map(id -> levelOf(post("/inspect", Map.of("actor", idOf(first), "connection", id)))))
                .containsExactly("foreground [authority, owner]", "foreground [rank]");
    }

    @Test
    void aGatewayThatDoesNotAnswerIsNamedAndTheNextOneIsAskedOnceThePlayerHasMoved() {
        SimClient cy = world.connect(
                List.of(world.gateway(0), second), world.token("cy", "", 2), new Museum(), Conditions.PERFECT);
        world.settle();
        String before = gatewayOf("cy");
        boolean isAtFirst = before.equals(gatewayOf("ada"));
        String other = gatewayOf(isAtFirst ? "bob" : "ada");

        (isAtFirst ? world.gateway(0) : second).setPaused(true);

        assertRefused(Map.of("player", "cy"), 503, before + ", has not answered");
        world.runUntil("cy has resumed", () -> !cy.client().isReconnecting());
        assertThat(gatewayOf("cy")).isEqualTo(other);
    }

    @Test
    void aGatewayThatIsAttachingAgainIsNamed() {
        String gateway = gatewayOf("bob");
        second.breakLink();
        second.setUplinkBlocked(true);
        world.run(Duration.ofMillis(500));

        assertRefused(Map.of("player", "bob"), 503, gateway + ", is not attached");
        second.setUplinkBlocked(false);
        world.settle();
        assertThat(gatewayOf("bob")).isEqualTo(gateway);
    }

    @Test
    void aClientThatLacksTheListOfActorsIsStillJoining() {
        SimClient cy = world.connect(second, world.token("cy", ""), new Museum(), Conditions.PERFECT);
        world.runUntil("cy is admitted", () -> server.connection("cy").isPresent());
        cy.setPaused(true);

        assertThat(post("/inspect", Map.of("player", "cy")).at("/client/state").asText())
                .isEqualTo("joining");
    }

    @Test
    void aBackgroundStringThatWaitsForItsTurnIsQueued() {
        Pebble pebble = place(Pebble.class, 1);
        world.settle();
        pebble.title.set("first");
        world.run(Duration.ofMillis(100));
        pebble.title.set("second");

        assertThat(texts(property(inspect(pebble, "bob"), "title").get("notes")))
                .containsExactly("queued");
        assertThat(bob.replicaOf(pebble).title.get()).isEqualTo("first");
    }

    @Test
    void aPlayerWhoseGatewayHasStoppedServingItIsBetweenGateways() {
        Painting painting = place(Painting.class, 1);
        world.settle();
        bob.setBusy(true);
        world.run(Duration.ofSeconds(3));
        assertThat(inspect(painting, "bob").at("/client/state").asText()).isEqualTo("silent");
        assertThat(inspect(painting, "ada").at("/client/state").asText()).isEqualTo("playing");

        // The gateway suspends a busy client whose events pile up, and leaves it to resume.
        IntStream.range(0, 80).forEach(unused -> server.spawn(Clock.class, made -> made.story.set("x".repeat(40_000))));
        world.run(Duration.ofSeconds(1));

        assertRefused(Map.of("player", "bob"), 503, "between gateways");
    }

    @Test
    void callsAndRefusalsAreCountedByRpc() {
        List.of(5, -1, 6).forEach(ada.own(Visitor.class).donate::call);
        world.settle();

        assertThat(post("/calls", Map.of())
                        .get("calls")
                        .valueStream()
                        .map(each -> each.toString().replace('"', '\'')))
                .containsExactly(
                        "{'rpc':'Visitor.donate','byClients':3,'byServer':0,'refused':{'vetoed':1}}",
                        "{'rpc':'Visitor.thank','byClients':0,'byServer':2,'refused':{}}");
    }

    /** Gives every actor new values once the levels have settled, so that a value which a client merely kept cannot pass as sent. */
    private void compareAll(List<Exhibit> all, Map<String, SimClient> clients, int seed, Set<String> seen) {
        world.settle();
        world.run(Duration.ofSeconds(3));
        for (Exhibit each : all) {
            each.fill(seed);
            each.movement.moveTo(each.movement.x() + 0.13, 0.21 * seed, 0.05);
            each.movement.rotate(33.3 * seed, 7.7, -21.1);
        }
        world.settle();
        clients.forEach((player, client) -> all.forEach(each -> compare(each, player, client, seen)));
    }

    private void compare(Exhibit truth, String player, SimClient client, Set<String> seen) {
        JsonNode answer = inspect(truth, player);
        String what = truth + " for " + player + ": " + answer;
        Exhibit held = (Exhibit) client.client().world().find(truth.id()).orElse(null);
        seen.add(levelOf(answer));
        assertThat(answer.at("/client/level").textValue())
                .as(what)
                .isEqualTo(held == null ? null : Names.label(held.level()));
        truth.readers.forEach((name, reader) -> {
            JsonNode said = property(answer, name);
            JsonNode onServer = JSON.valueToTree(reader.get());
            JsonNode onClient = held == null || name.equals("cost")
                    ? null
                    : JSON.valueToTree(held.readers.get(name).get());
            assertThat(said.get("server")).as(what).isEqualTo(onServer);
            assertThat(said.get("sent"))
                    .as(name + " of " + what)
                    .isEqualTo(onServer.equals(onClient) && !isKept(held, name) ? onClient : null);
            assertThat(said.get("withheld").isEmpty()).as(what).isEqualTo(said.has("sent"));
            assertThat(said.get("notes")).as(what).isEmpty();
            seen.addAll(texts(said.get("withheld")));
        });
        JsonNode movement = property(answer, "movement");
        assertPose(movement.get("server"), truth.movement, what);
        if (held != null) {
            assertPose(movement.get("sent"), held.movement, what);
            assertThat(texts(movement.get("notes")).contains("precision"))
                    .as(what)
                    .isEqualTo(!held.movement.pose().equals(truth.movement.pose()));
            seen.addAll(texts(movement.get("notes")));
        }
    }

    /** The serial number never changes, so only the client itself can say that it has merely kept it from a higher level. */
    private static boolean isKept(Exhibit held, String name) {
        return name.equals("serial") && !held.serial.isCurrent();
    }

    private static void assertPose(JsonNode said, Movement actual, String what) {
        assertThat(said.valueStream().mapToDouble(JsonNode::asDouble).toArray())
                .as(what)
                .containsExactly(
                        new double[] {actual.x(), actual.y(), actual.z(), actual.yaw(), actual.pitch(), actual.roll()},
                        within(1e-3));
    }

    /** The same simulated time passes whether or not anyone looks. */
    private List<String> bytesSentToAda(boolean looks) {
        List<Painting> row = row(12);
        world.settle();
        List<String> datagrams = new ArrayList<>();
        ada.tap(datagram -> datagrams.add(HexFormat.of().formatHex(datagram)));
        for (Painting each : row) {
            long endNs = world.nowNs() + 200_000_000;
            each.fill(2);
            if (looks) {
                inspect(each, "ada");
            }
            world.run(Duration.ofNanos(endNs - world.nowNs()));
        }
        assertThat(datagrams).isNotEmpty();
        return datagrams;
    }

    /** Paintings 10 m apart along x, from 10 m. */
    private List<Painting> row(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> place(Painting.class, 10 * i))
                .toList();
    }

    private <T extends Exhibit> T place(Class<T> type, double x) {
        T placed = server.spawn(type, made -> {
            made.movement.moveTo(x, 0, 0);
            made.serial.set(1);
        });
        if (placed instanceof Painting painting) {
            painting.addressTo(guards);
        }
        return placed;
    }

    private Connection connection(String player) {
        return server.connection(player).orElseThrow();
    }

    private Visitor visitor(String player) {
        return connection(player).player(Visitor.class).orElseThrow();
    }

    private String gatewayOf(String player) {
        return post("/inspect", Map.of("player", player)).at("/client/gateway").asText();
    }

    private JsonNode inspect(MorpheusActor actor, String player) {
        return post("/inspect", Map.of("actor", idOf(actor), "player", player));
    }

    private void assertRefused(Map<String, Object> question, int status, String words) {
        assertThatThrownBy(() -> post("/inspect", question))
                .isInstanceOf(Refusal.class)
                .hasFieldOrPropertyWithValue("status", status)
                .hasMessageContaining(words);
    }

    private JsonNode post(String path, Map<String, Object> body) {
        Route route = routes.stream()
                .filter(each -> each.path().equals(path))
                .findFirst()
                .orElseThrow();
        try {
            return JSON.readTree(route.handler()
                    .apply(Body.read(JSON.writeValueAsBytes(body), route.fields()))
                    .body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String idOf(MorpheusActor actor) {
        return ActorId.format(actor.id());
    }

    private static String levelOf(JsonNode answer) {
        return answer.at("/client/level").asText() + " " + texts(answer.at("/client/reasons"));
    }

    private static String withheld(JsonNode answer) {
        Map<String, List<String>> reasons = new TreeMap<>();
        answer.get("properties").forEach(each -> reasons.put(each.get("name").asText(), texts(each.get("withheld"))));
        reasons.values().removeIf(List::isEmpty);
        return reasons.toString();
    }

    private static JsonNode property(JsonNode answer, String name) {
        return answer.get("properties")
                .valueStream()
                .filter(each -> each.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
