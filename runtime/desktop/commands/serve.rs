//! `typein serve`.

use std::fs;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::server::{self, Site};
use crate::{materials, report};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to serve, such as a magazine [default: only the console page]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// 0 takes any that is free. A browser keeps its carts apart for each port
    #[arg(long, value_name = "N", default_value_t = 8160)]
    port: u16,
    /// Let other computers on the network in
    #[arg(long)]
    lan: bool,
}

pub fn run(Args { folder, port, lan }: Args) -> anyhow::Result<()> {
    let site = match folder {
        None => Site::Console(materials::console_page()?.into()),
        Some(folder) => {
            let name = folder.display();
            let real =
                fs::canonicalize(&folder).with_context(|| format!("{name}: cannot open it"))?;
            ensure!(real.is_dir(), "{name}: this is not a folder");
            if !real.join("index.html").is_file() {
                report::notice(&format!(
                    "{name} has no index.html, so add a file's name to the address."
                ));
            }
            Site::Folder(real)
        }
    };
    let everyone = if lan {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let listener = TcpListener::bind((everyone, port))
        .with_context(|| format!("cannot serve on port {port}; choose another with --port"))?;
    let port = listener.local_addr()?.port();
    report::output(&format!(
        "Serving at http://{}:{port}/\n",
        Ipv4Addr::LOCALHOST
    ))?;
    if lan {
        let addresses = if_addrs::get_if_addrs()?
            .into_iter()
            .map(|interface| interface.ip());
        for address in addresses.filter(|it: &IpAddr| it.is_ipv4() && !it.is_loopback()) {
            report::output(&format!(
                "Others on the network open http://{address}:{port}/\n"
            ))?;
        }
    } else {
        report::notice("Only this computer can open it; --lan lets others in.");
    }
    report::notice("Ctrl+C stops it.");
    server::run(&listener, &site, lan)
}
