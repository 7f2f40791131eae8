package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A link whose session a test feeds directly, with no handshake. It records what its listener hears. */
final class ScriptedLink {
    final List<String> heard = new ArrayList<>();
    final Counters counters = new Counters();
    final GatewaySession session;
    final ClientLink link;
    boolean holdsActors = true;

    ScriptedLink() {
        var listener = (LinkListener) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {LinkListener.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("holdsActorsOf")) {
                        return holdsActors;
                    }
                    heard.add(
                            method.getName().equals("onCall")
                                    ? "call " + ((Messages.Call) arguments[0]).rpc()
                                    : method.getName());
                    return null;
                });
        var random = new SplittableRandom(1);
        var dialer = new Dialer(
                TokenKey.generate(random).mint(new Identity("ada", "", "default"), List.of("127.0.0.1:1"), 0, random),
                random);
        link = new ClientLink(
                dialer, listener, (gateway, datagram, length) -> {}, new ClientLink.Buffers(), counters, 0);
        session = link.session();
    }

    ScriptedLink welcome() {
        event(
                Events.WELCOME,
                new WorldDescription(Profile.STANDARD.settings(), TransferSettings.DEFAULT, List.of()).encode());
        endTickEvents();
        heard.clear();
        return this;
    }

    void event(int kind, byte[] body) {
        session.onReliable(new BitReader().wrap(Messages.unnumbered(kind, body)));
    }

    void endTickEvents() {
        event(Events.END, new byte[] {1});
    }

    /** The calls that have run, without the listener's other events. */
    List<String> calls() {
        return heard.stream().filter(each -> each.startsWith("call")).toList();
    }

    static byte[] call(int rpc) {
        return Messages.call(ActorId.of(1, 1), rpc, new byte[0], null);
    }
}
