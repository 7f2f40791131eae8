package io.throng.client.internal.world;

import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.Shape;

/**
 * Matches one of the client's classes to the server's type of the same name, member by member. A member that only one
 * side has is skipped. For levels, conditions, reliability and who may call, the server's declaration wins. So a game
 * update on either side locks no client out, unless it changes a value's type or the direction in which it travels.
 */
final class TypeBinding {
    static final int MISSING = -1;

    final ActorClass local;
    /** The server's index of each of the class's properties and RPCs, and the class's index of each server RPC. */
    final int[] serverProperties;

    final int[] serverRpcs;
    final int[] localRpcs;

    /** @throws IllegalArgumentException if a member is declared differently; the message names the difference */
    TypeBinding(ActorClass local, ActorType server) {
        this.local = local;
        ActorType own = local.type();
        serverProperties = own.properties().stream()
                .mapToInt(property -> server.property(property.name()))
                .toArray();
        serverRpcs = own.rpcs().stream().mapToInt(rpc -> server.rpc(rpc.name())).toArray();
        localRpcs = server.rpcs().stream().mapToInt(rpc -> own.rpc(rpc.name())).toArray();
        for (int i = 0; i < serverProperties.length; i++) {
            PropertyDescription mine = own.properties().get(i);
            PropertyDescription theirs =
                    serverProperties[i] == MISSING ? mine : server.properties().get(serverProperties[i]);
            require(
                    mine.shape().equals(theirs.shape()) && mine.clientAuthority() == theirs.clientAuthority(),
                    mine.name(),
                    mine,
                    theirs);
        }
        Shape ownInput = own.driveInput();
        Shape serversInput = server.driveInput();
        if (ownInput != null && serversInput != null) {
            require(ownInput.equals(serversInput), "drive", "driven by " + ownInput, "driven by " + serversInput);
        }
        for (int i = 0; i < serverRpcs.length; i++) {
            RpcDescription mine = own.rpcs().get(i);
            RpcDescription theirs =
                    serverRpcs[i] == MISSING ? mine : server.rpcs().get(serverRpcs[i]);
            require(
                    mine.kind().runsOnServer() == theirs.kind().runsOnServer()
                            && mine.argument().equals(theirs.argument()),
                    mine.name(),
                    mine,
                    theirs);
        }
    }

    private void require(boolean matches, String member, Object mine, Object theirs) {
        if (!matches) {
            throw new IllegalArgumentException(local.type().name() + "." + member + " is " + mine
                    + " on this client, but " + theirs + " on the server");
        }
    }
}
