package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The last valid pair of TLS certificate and key that two files held. Any thread may call {@link #get}, which does no
 * I/O.
 */
final class CertificateWatch implements Supplier<SslContext> {
    private static final Logger LOG = LoggerFactory.getLogger(CertificateWatch.class);

    private final Path certificate;
    private final Path privateKey;
    private volatile SslContext context;
    private List<String> texts;
    private @Nullable String problem;

    CertificateWatch(Path certificate, Path privateKey) {
        this.certificate = certificate;
        this.privateKey = privateKey;
        texts = List.of(read(certificate), read(privateKey));
        context = load(texts.get(0), texts.get(1));
    }

    @Override
    public SslContext get() {
        return context;
    }

    /**
     * Reads the files again. If they are not a usable pair, as in the middle of a renewal, this logs one warning and
     * keeps the last pair.
     */
    void refresh() {
        try {
            List<String> now = List.of(read(certificate), read(privateKey));
            if (!now.equals(texts)) {
                context = load(now.get(0), now.get(1));
                texts = now;
                LOG.info("Took a new TLS certificate from {}", certificate);
            }
            problem = null;
        } catch (SetupException e) {
            if (!Objects.equals(e.getMessage(), problem)) {
                problem = e.getMessage();
                LOG.warn("Keeping the present TLS certificate: {}", problem);
            }
        }
    }

    private SslContext load(String certificateText, String keyText) {
        try {
            List<X509Certificate> chain = new ArrayList<>();
            for (Object item : parse(certificateText)) {
                if (item instanceof X509CertificateHolder holder) {
                    chain.add(new JcaX509CertificateConverter().getCertificate(holder));
                }
            }
            if (chain.isEmpty()) {
                throw new SetupException("--tls-cert " + certificate + " holds no certificate; give a PEM file");
            }
            return SslContextBuilder.forServer(keyFor(chain.get(0).getPublicKey(), keyText), chain)
                    .build();
        } catch (IOException | GeneralSecurityException | IllegalStateException e) {
            throw new SetupException("cannot use --tls-cert and --tls-key (" + e.getMessage() + "); give PEM files", e);
        }
    }

    /** Takes PKCS #8, PKCS #1 and SEC 1, which are what openssl and cert-manager write. */
    private PrivateKey keyFor(PublicKey certified, String text) throws IOException, GeneralSecurityException {
        PrivateKeyInfo found = parse(text).stream()
                .map(item -> item instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : item)
                .filter(PrivateKeyInfo.class::isInstance)
                .map(PrivateKeyInfo.class::cast)
                .findFirst()
                .orElseThrow(() -> new SetupException("--tls-key " + privateKey
                        + " holds no private key, or an encrypted one; give an unencrypted PEM file"));
        try {
            PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(found.getEncoded()));
            if (key instanceof RSAKey own && certified instanceof RSAKey theirs) {
                // RSA keys are compared by modulus, because a test signature would need parameters for RSA-PSS.
                if (own.getModulus().equals(theirs.getModulus())) {
                    return key;
                }
                throw new SignatureException("its modulus is not the certificate's");
            }
            String algorithm = certified.getAlgorithm();
            var proof = Signature.getInstance(algorithm.equals("EC") ? "SHA256withECDSA" : algorithm);
            proof.initSign(key);
            // Any bytes will do, but JDK 17 cannot verify an EdDSA signature of an empty message.
            proof.update(certified.getEncoded());
            byte[] signed = proof.sign();
            proof.initVerify(certified);
            proof.update(certified.getEncoded());
            if (proof.verify(signed)) {
                return key;
            }
        } catch (InvalidKeySpecException | SignatureException e) {
            throw mismatch(e);
        }
        throw mismatch(new SignatureException("its signature is not the certificate's"));
    }

    private SetupException mismatch(Exception cause) {
        return new SetupException(
                "--tls-key " + privateKey + " is not the key of the first certificate in " + certificate
                        + "; give the pair that was issued together",
                cause);
    }

    private static List<Object> parse(String text) throws IOException {
        List<Object> items = new ArrayList<>();
        try (var parser = new PEMParser(new StringReader(text))) {
            for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
                items.add(item);
            }
        }
        return items;
    }

    private static String read(Path file) {
        try (InputStream in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .get()) {
            return IOUtils.toString(in, UTF_8);
        } catch (IOException e) {
            throw new SetupException("cannot read " + file + " (" + e + "); check --tls-cert and --tls-key", e);
        }
    }
}
