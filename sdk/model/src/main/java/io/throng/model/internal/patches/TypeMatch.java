package io.throng.model.internal.patches;

import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Matches one of a client's types to the server's type of the same name, member by member. A member that only one side has is skipped.
 * For levels, conditions, reliability and who may call, the server's declaration wins. The engine uses this to refuse a client before
 * the game sees it, and the client uses it to convert values.
 */
public final class TypeMatch {
    public static final int MISSING = -1;

    /** The server's index of each of the client's properties and RPCs, and the client's index of each of the server's RPCs. */
    public final int[] serverProperties;

    public final int[] serverRpcs;
    public final int[] clientRpcs;

    // By the client's index. Each is null where the two sides agree, or only one has the member.
    public final @Nullable Translation[] properties;
    public final @Nullable Translation[] arguments;
    public final @Nullable Translation[] answers;
    public final @Nullable Translation driveInput;

    private final String typeName;

    /** @throws IllegalArgumentException if the two cannot work together; the message names the member and the difference */
    public TypeMatch(ActorType client, ActorType server) {
        typeName = client.name();
        serverProperties = client.properties().stream()
                .mapToInt(property -> server.property(property.name()))
                .toArray();
        serverRpcs =
                client.rpcs().stream().mapToInt(rpc -> server.rpc(rpc.name())).toArray();
        clientRpcs =
                server.rpcs().stream().mapToInt(rpc -> client.rpc(rpc.name())).toArray();
        properties = new Translation[serverProperties.length];
        arguments = new Translation[serverRpcs.length];
        answers = new Translation[serverRpcs.length];
        for (int i = 0; i < serverProperties.length; i++) {
            if (serverProperties[i] != MISSING) {
                properties[i] =
                        match(client.properties().get(i), server.properties().get(serverProperties[i]));
            }
        }
        for (int i = 0; i < serverRpcs.length; i++) {
            if (serverRpcs[i] != MISSING) {
                RpcDescription mine = client.rpcs().get(i);
                RpcDescription theirs = server.rpcs().get(serverRpcs[i]);
                arguments[i] = match(mine, theirs);
                answers[i] = translate(mine.name() + "'s answer", mine.answer(), theirs.answer(), true, false);
            }
        }
        driveInput = translate("drive", client.driveInput(), server.driveInput(), false, true);
    }

    /** Throws as the constructor does. */
    public static void check(ActorType client, ActorType server) {
        var unused = new TypeMatch(client, server);
    }

    private @Nullable Translation match(PropertyDescription mine, PropertyDescription theirs) {
        if (mine.clientAuthority() != theirs.clientAuthority()) {
            throw new IllegalArgumentException(difference(mine.name(), mine, theirs));
        }
        return translate(mine.name(), mine.shape(), theirs.shape(), true, mine.clientAuthority());
    }

    private @Nullable Translation match(RpcDescription mine, RpcDescription theirs) {
        if (mine.kind().runsOnServer() != theirs.kind().runsOnServer()) {
            throw new IllegalArgumentException(difference(mine.name(), mine, theirs));
        }
        boolean isCalled = mine.callers() != RpcDescription.Callers.NO_CLIENT
                && theirs.callers() != RpcDescription.Callers.NO_CLIENT;
        return translate(
                mine.name(), mine.argument(), theirs.argument(), !mine.kind().runsOnServer(), isCalled);
    }

    private @Nullable Translation translate(
            String member, @Nullable Shape mine, @Nullable Shape theirs, boolean needsToClient, boolean needsToServer) {
        if (mine == null || theirs == null) {
            return null;
        }
        try {
            return Translation.between(mine, theirs, needsToClient, needsToServer);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    mine.parts().isEmpty() || mine.kind() != theirs.kind()
                            ? difference(member, mine, theirs)
                            : typeName + "." + member + " differs between this client and the server: "
                                    + e.getMessage(),
                    e);
        }
    }

    private String difference(String member, Object mine, Object theirs) {
        return typeName + "." + member + " is " + mine + " on this client, but " + theirs + " on the server";
    }
}
