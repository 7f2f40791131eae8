package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.MalformedException;
import io.throng.client.internal.link.Outbox;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.patches.Translation;
import io.throng.model.internal.patches.TypeMatch;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.Codecs;
import io.throng.protocol.internal.counters.ProtocolCounter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends this client's calls in the server's shape, and tells the game of their answers and refusals. */
final class OutgoingCalls {
    private static final Logger LOG = LoggerFactory.getLogger(OutgoingCalls.class);
    private static final int LOGGED_IN_FULL = 20;

    private final ClientWorld world;

    OutgoingCalls(ClientWorld world) {
        this.world = world;
    }

    /** @param answer null unless the game awaits an answer */
    void send(ClientActor actor, int rpc, byte[] argument, double viewTime, @Nullable AnswerSink answer) {
        var call = new Call(actor, rpc, argument, answer);
        int index = actor.binding.match().serverRpcs[rpc];
        RpcDescription description = call.receiver();
        if (description == null) {
            world.counters.add(GameCounter.CALLS_WITHOUT_RECEIVER);
            call.refuseUnsent(CallRefusal.NO_RECEIVER);
            return;
        }
        if (!description.callers().include(actor.isOwn, actor.isOwned())) {
            world.counters.add(GameCounter.CALLS_WITHOUT_AUTHORITY);
            throw new IllegalStateException(call + " can be called only by " + description.callers());
        }
        byte[] sent = inServersShape(actor.binding.match().arguments[rpc], argument);
        if (sent == null) {
            world.counters.add(GameCounter.CALLS_INVALID);
            call.refuseUnsent(CallRefusal.INVALID);
            return;
        }
        if (answer != null && !world.link().isOpen()) {
            call.onRefused(CallRefusal.DISCONNECTED);
            return;
        }
        actor.observe(new Messages.Call(actor.id(), index, sent, null), true);
        double viewed = Double.isNaN(viewTime) ? world.actors.viewTime() : viewTime;
        Outbox outbox = world.link().outbox();
        if (!description.isReliable() && sent.length <= Messages.MAX_UNRELIABLE_ARGUMENT_BYTES) {
            outbox.callUnreliably(actor.id(), index, sent, viewed);
        } else if (!outbox.call(actor.id(), index, sent, viewed)) {
            world.counters.add(GameCounter.OUTBOX_OVERFLOWS);
            throw new IllegalStateException(
                    call + " was not sent: too many calls await the server; poll, and call again later");
        } else if (answer == null) {
            outbox.watchLastCall(call);
        } else {
            outbox.awaitAnswer(call);
        }
    }

    /** Returns null if the server's version of the game cannot hold the argument. */
    private static byte @Nullable [] inServersShape(@Nullable Translation translation, byte[] argument) {
        try {
            byte[] sent =
                    translation == null ? argument : translation.toServer().apply(argument);
            return sent.length <= Codecs.MAX_ARGUMENT_BYTES ? sent : null;
        } catch (MalformedException e) {
            return null;
        }
    }

    private final class Call implements Outbox.PendingCall {
        private final ClientActor actor;
        private final int rpc;
        private final byte[] argument;
        private final @Nullable AnswerSink game;

        /** Why the server's present types cannot take this call, which was made under earlier ones. */
        private @Nullable CallRefusal obstacle;

        Call(ClientActor actor, int rpc, byte[] argument, @Nullable AnswerSink game) {
            this.actor = actor;
            this.rpc = rpc;
            this.argument = argument;
            this.game = game;
        }

        /** The RPC as the server declares it, or null if the server has none that can take this call. */
        @Nullable
        RpcDescription receiver() {
            int index = actor.binding.match().serverRpcs[rpc];
            RpcDescription found = index == TypeMatch.MISSING
                    ? null
                    : actor.binding.server().rpcs().get(index);
            return (found != null && game != null && found.answer() == null) ? null : found;
        }

        /**
         * Only the engine knows whether the call has already run. So one that the new types cannot take keeps its number, and goes to no
         * actor. The engine ignores that if it has run the call, and otherwise refuses it.
         */
        @Override
        public Messages.Call encodeAgain() {
            TypeMatch match = actor.binding.match();
            byte[] sent = receiver() == null ? null : inServersShape(match.arguments[rpc], argument);
            obstacle = sent != null ? null : receiver() == null ? CallRefusal.NO_RECEIVER : CallRefusal.INVALID;
            return sent == null
                    ? new Messages.Call(0, 0, new byte[0], null)
                    : new Messages.Call(actor.id(), match.serverRpcs[rpc], sent, null);
        }

        @Override
        public void onAnswer(byte[] answer) {
            Translation translation = actor.binding.match().answers[rpc];
            byte[] own;
            try {
                own = translation == null ? answer : translation.toClient().apply(answer);
            } catch (MalformedException e) {
                requireNonNull(game).onRefused(CallRefusal.INVALID_ANSWER);
                return;
            }
            requireNonNull(game).onAnswer(own);
        }

        @Override
        public void onRefused(CallRefusal given) {
            CallRefusal reason = (given == CallRefusal.NO_ACTOR && obstacle != null) ? obstacle : given;
            boolean isHandled = actor.handle.reportRefusal(rpc, argument, reason) || game != null;
            // The game hears of a disconnect in any case, so that needs no warning.
            if (reason != CallRefusal.DISCONNECTED) {
                world.counters.add(ProtocolCounter.CALLS_REFUSED);
                long count = world.counters.get(ProtocolCounter.CALLS_REFUSED);
                // A client that exceeds a limit may have thousands refused, so after the first few only powers of two
                // are logged.
                if (!isHandled && (count <= LOGGED_IN_FULL || Long.bitCount(count) == 1)) {
                    LOG.warn(
                            "The server refused {} as {} (refusal {} so far); handle that with onRefused",
                            this,
                            reason,
                            count);
                }
            }
            if (game != null) {
                game.onRefused(reason);
            }
        }

        void refuseUnsent(CallRefusal reason) {
            if (declared().isReliable()) {
                onRefused(reason);
            }
        }

        @Override
        public String toString() {
            return actor.actor + "." + declared().name();
        }

        private RpcDescription declared() {
            return actor.binding.local().type().rpcs().get(rpc);
        }
    }
}
