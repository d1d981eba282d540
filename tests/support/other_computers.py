"""Network adapters that this computer doesn't have."""

import ifaddr


def have_adapters(monkeypatch, **hosts_by_adapter):
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP((host, 0, 0) if ":" in host else host, 24, name) for host in hosts]
        )
        for name, hosts in hosts_by_adapter.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
