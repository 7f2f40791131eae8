package io.throng.testkit;

import io.throng.client.ThrongClient;
import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.World;
import io.throng.testkit.internal.sim.SimClient;

/** One player in a {@link TestWorld}. The test world polls this client as simulated time passes. */
public final class TestClient {
    private final SimClient simulated;
    private final TestLink link;

    TestClient(SimClient simulated) {
        this.simulated = simulated;
        link = new TestLink(simulated);
    }

    public ThrongClient client() {
        return simulated.client();
    }

    public World world() {
        return client().world();
    }

    public TestLink link() {
        return link;
    }

    /** @throws AssertionError if this client has authority over no actor of this class */
    public <T extends MorpheusActor> T own(Class<T> type) {
        return simulated.own(type);
    }

    /**
     * This client's copy of an actor from the server or from another client.
     *
     * @throws AssertionError if the client has no copy of the actor
     */
    public <T extends MorpheusActor> T replicaOf(T actor) {
        return simulated.replicaOf(actor);
    }

    /**
     * The server's connection for this client, in the world that it is now in.
     *
     * @throws AssertionError if the client has not joined yet, or if the server knows that it has left
     */
    public Connection connection() {
        return simulated.simulation().server().connections().stream()
                .filter(each -> each.id() == simulated.client().link().connectionId())
                .findFirst()
                .orElseThrow(() -> new AssertionError("this client is not in the game: it is " + client().state()));
    }

    /** The server's copy of the actor that {@link #own} returns. */
    public <T extends MorpheusActor> T onServer(Class<T> type) {
        return connection()
                .player(type)
                .orElseThrow(() -> new AssertionError("this client has no " + type.getSimpleName()));
    }
}
