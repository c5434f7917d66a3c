"""TLS 1.3 keeps the game private, and SPAKE2 on the join code shows who is at its other end.

The host's certificate is new each time, so no authority vouches for it. Instead its hash goes into
SPAKE2. A machine in the middle must show the guest a certificate of its own, and then the two sides
arrive at different keys. The code itself is never sent.
"""

import datetime
import hashlib
import hmac
import secrets
import ssl
import tempfile
from pathlib import Path
from typing import Literal

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from glowsnake import GlowsnakeError
from glowsnake_frontend.net import protocol

Side = Literal["guest", "host"]


def host_context() -> tuple[ssl.SSLContext, bytes]:
    """A host's TLS settings, and their throw-away certificate in DER."""
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = _self_signed(key)
    password = secrets.token_hex(32).encode()
    locked_key = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        with tempfile.TemporaryDirectory() as folder:  # `ssl` reads a key only from a file
            file = Path(folder, "host.pem")
            file.write_bytes(locked_key + certificate.public_bytes(serialization.Encoding.PEM))
            context.load_cert_chain(file, password=password)
    except OSError as error:
        raise GlowsnakeError(f"Hosting needs to write a temporary file: {error}") from None
    return context, certificate.public_bytes(serialization.Encoding.DER)


def guest_context() -> ssl.SSLContext:
    """A guest's TLS settings. Any certificate is accepted, and `KeyExchange` then verifies it."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _self_signed(key: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "glowsnake")])
    today = datetime.datetime.now(datetime.UTC)
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(today)
        .not_valid_after(today + datetime.timedelta(days=1))  # nobody checks the dates
        .sign(key, hashes.SHA256())
    )


class KeyExchange:
    """One side of one run of SPAKE2. Making it and `finish` each take a few milliseconds."""

    def __init__(self, side: Side, secret: bytes, certificate: bytes) -> None:
        bound_to = f"glowsnake {protocol.VERSION} {hashlib.sha256(certificate).hexdigest()}"
        self._spake = (SPAKE2_A if side == "guest" else SPAKE2_B)(
            secret, idA=f"{bound_to} guest".encode(), idB=f"{bound_to} host".encode()
        )
        self.share: bytes = self._spake.start()
        """The message to pass to the other side's `finish`."""

    def finish(self, their_share: bytes) -> dict[Side, bytes]:
        """Both sides' proofs of the key. They match only if the secret and the certificate do."""
        try:
            key = self._spake.finish(their_share)
        except (SPAKEError, NotOnCurve, ValueError) as error:
            raise protocol.ProtocolError("a malformed message") from error
        return {
            "guest": hmac.digest(key, b"guest", "sha256"),
            "host": hmac.digest(key, b"host", "sha256"),
        }
