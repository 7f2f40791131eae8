package io.throng.arena;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import java.util.function.Consumer;

/** A player's party and team chat. Each line is encoded once, and reaches only that group. */
public final class Chat extends Component {
    public static final int MAX_LINE_CHARS = 200;

    private static final int MAX_PARTY_BYTES = 24;
    private static final String PARTY = "party ";

    public enum Channel {
        TEAM,
        PARTY
    }

    public record Line(Channel channel, String playerId, String text) {}

    public final MulticastRpc<String> team = channel("team", Channel.TEAM);
    public final MulticastRpc<String> party = channel("party", Channel.PARTY);
    /** Only the party's own members can see who else is in it. */
    public final Property<String> partyName =
            stringProperty("partyName", MAX_PARTY_BYTES).only(Condition.GROUP);
    /** Joins the party of this name, or with an empty one leaves. */
    public final ServerRpc<String> joinParty = serverRpc("joinParty", String.class, this::onJoinParty)
            .vet((name, caller) -> name.getBytes(UTF_8).length <= MAX_PARTY_BYTES)
            .limit(1);

    private final Consumer<Line> listener;

    Chat(MorpheusActor actor, Consumer<Line> listener) {
        super(actor, "chat");
        this.listener = listener;
    }

    void joinTeam(int number) {
        team.addressTo(join("team " + number));
    }

    @Override
    protected void endPlay() {
        if (actor().world().isServer()) {
            leaveParty();
        }
    }

    private MulticastRpc<String> channel(String name, Channel channel) {
        return multicastRpc(
                        name,
                        String.class,
                        text -> listener.accept(new Line(
                                channel, caller().map(Connection::playerId).orElse(""), text)))
                .toGroup()
                .fromAuthority()
                .vet((text, caller) -> !text.isBlank() && text.length() <= MAX_LINE_CHARS)
                .limit(2);
    }

    private void onJoinParty(String name) {
        leaveParty();
        Group joined = name.isEmpty() ? null : join(PARTY + name);
        party.addressTo(joined);
        partyName.addressTo(joined);
        partyName.set(name);
    }

    private Group join(String name) {
        Group group = actor().serverWorld().group(name);
        group.add(player());
        return group;
    }

    private void leaveParty() {
        if (!partyName.get().isEmpty()) {
            actor().serverWorld().group(PARTY + partyName.get()).remove(player());
        }
    }

    private Connection player() {
        return actor().authoritativeClient().orElseThrow();
    }
}
