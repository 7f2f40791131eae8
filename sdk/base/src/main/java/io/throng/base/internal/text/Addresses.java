package io.throng.base.internal.text;

import java.net.InetSocketAddress;

/** Socket addresses as people write them: {@code host:port}, with an IPv6 host in brackets. */
public final class Addresses {
    private Addresses() {}

    public static InetSocketAddress unresolved(String text) {
        int colon = text.lastIndexOf(':');
        String port = text.substring(colon + 1);
        if (colon < 1
                || !text.substring(0, colon).matches("[^\\s,/]+")
                || !port.matches("\\d{1,5}")
                || Integer.parseInt(port) > 65_535) {
            throw new SetupException("'" + text + "' is not an address; write HOST:PORT, such as 127.0.0.1:7470");
        }
        return InetSocketAddress.createUnresolved(text.substring(0, colon), Integer.parseInt(port));
    }

    public static InetSocketAddress parse(String text) {
        InetSocketAddress named = unresolved(text);
        var address = new InetSocketAddress(named.getHostString(), named.getPort());
        if (address.isUnresolved()) {
            throw new SetupException("the host of '" + text + "' does not resolve; check its spelling");
        }
        return address;
    }

    public static String format(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        // The first run of zero groups is left out, as in [::1].
        return (host.contains(":") ? "[" + host.replaceFirst("(^|:)0(:0)+(:|$)", "::") + "]" : host) + ":"
                + address.getPort();
    }
}
