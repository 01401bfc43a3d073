//! Each layout, in the shapes that tools write.

use crate::{check, one};

const ABC: &str = "a=1|b=1|c=2";

#[test]
fn tables() {
    check(&[
        ("node,cluster\na,1\nb,1\nc,2\n", "", ABC),
        ("a\t1\nb\t1\nc\t2", "", ABC),
        ("a  1\n b 1 \nc\t 2\n", "", ABC),
        ("a;1;0,25\nb;1;0,5\nc;2;0,125\n", "", ABC),
        ("Smith, Jo;1\nLee, Al;1\n", "", "Smith, Jo=1|Lee, Al=1"),
        ("a,k__X;p__Y\nb,k__X;p__Y\n", "", "asks separator"),
        ("a,k__X;p__Y\nb,k__X;p__Y\n", "separator=comma", "a=k__X;p__Y|b=k__X;p__Y"),
        ("id,taxon\na,k__X;p__Y\nb,k__X;p__Y\n", "", "a=k__X;p__Y|b=k__X;p__Y"),
        ("007,1\n7,1\n7.0,2\n", "", "007=1|7=1|7.0=2"),
        ("0704.0001,1\n0704.0002,1\n0704.0003,2\n", "", "0704.0001=1|0704.0002=1|0704.0003=2"),
        ("a,1\nb,2\nc,3\n", "", "a=1|b=2|c=3"),
        ("a,1\n", "", "a=1"),
        ("id|cluster\na|1\nb|1\nc|2\n", "", ABC),
        ("#rust,1\n#go,1\n#zig,2\n", "", "#rust=1|#go=1|#zig=2"),
        ("user,cluster\n@ann,1\n#bo,1\n%cy,2\n", "", "@ann=1|#bo=1|%cy=2"),
        ("[a],1\n[b],1\n", "", "[a]=1|[b]=1"),
        ("[1],1\n[2],1\n", "", "[1]=1|[2]=1"),
        ("{0A-1},1\n{0B-2},1\n", "", "{0A-1}=1|{0B-2}=1"),
        ("id\tcluster\n\"Weird\" Al\t1\n5\" disk\t1\n", "", "\"Weird\" Al=1|5\" disk=1"),
        ("id,cluster\nNA,NA\nb,\nc,#N/A\nd,NaN\ne,null\nf,N/A\ng,Na\n", "", "NA=?|b=?|c=?|d=?|e=?|f=?|g=Na"),
    ]);
}

#[test]
fn tables_from_tools() {
    check(&[
        // pandas and scanpy
        (",0\na,1\nb,1\nc,2\n", "", ABC),
        (",leiden\n0,1\n1,1\n2,2\n", "", "0=1|1=1|2=2"),
        ("barcode,0\na,1\nb,1\nc,2\n", "", ABC),
        ("0,1\na,1\nb,1\nc,2\n", "", ABC),
        (",0,1\n0,a,1\n1,b,1\n2,c,2\n", "", ABC),
        (",node,community\n0,5,1\n1,3,1\n2,4,2\n", "", "5=1|3=1|4=2"),
        (",Unnamed: 0,cluster\n0,a,1\n1,b,1\n2,c,2\n", "", ABC),
        (",n_genes,pct_mt,batch,leiden\na,781,0.0301,x,1\nb,1352,0.0379,y,1\nc,1131,0.0088,x,2\n", "", ABC),
        ("cluster\n1\n\"\"\n2\n", "", "1|?|2"),
        // R
        ("\"x\"\n\"a\" 1\n\"b\" 1\n\"c\" 2\n", "", ABC),
        ("\"\",\"x\"\n\"a\",1\n\"b\",1\n\"c\",2\n", "", ABC),
        ("\"\";\"x\"\n\"a\";1\n\"b\";1\n\"c\";2\n", "", ABC),
        ("\"cell\" \"type\"\n\"1\" \"a\" \"B cell\"\n\"2\" \"b\" \"T, naive\"\n", "", "a=B cell|b=T, naive"),
        ("orig.ident\tseurat_clusters\na\tp\t1\nb\tp\t1\nc\tq\t2\n", "", ABC),
        ("V1 V2\na 1\nb 1\nc 2\n", "", ABC),
        // Gephi
        ("Id,Label,timeset,modularity_class\na,Ann,,1\nb,Bo,,1\nc,Cy,,2\n", "", ABC),
        ("Id,Label,Modularity Class\na,Ann,1\nb,Ann,1\nc,,2\n", "", ABC),
        ("Id,Label\na,1\nb,1\nc,2\n", "", ABC),
        ("Id,Label,timeset\na,Ann,\nb,Bo,\n", "", "asks column"),
        // dedupe, Splink and MMseqs2
        (
            "Cluster ID,confidence_score,Id,Site name\n1,0.9,a,X\n1,0.9,b,X\n2,1.0,c,\"Y\nZ\"\n",
            "column=Cluster ID",
            ABC,
        ),
        ("cluster_id,unique_id,city\n1,a,X\n1,b,Y\n2,c,X\n", "", "asks column"),
        ("cluster_id,unique_id,city\n1,a,X\n1,b,Y\n2,c,X\n", "column=cluster_id", ABC),
        ("s1\ts1\ns1\ts2\ns3\ts3\n", "", "s1=s1|s2=s1|s3=s3"),
        ("s1\ts1\ns2\ts2\n", "", "s1=s1|s2=s2"),
        // Infomap, CAMI and LFR
        (
            "# v2.8.0\n# module level 1\n# node_id module flow\n7 1 0.5\n8 1 0.25\n9 2 0.25\n",
            "",
            "7=1|8=1|9=2",
        ),
        ("# node cluster flow:\n7 1 10\n8 1 10\n9 2 5\n", "", "7=1|8=1|9=2"),
        ("7 1 0.5\n8 1 0.25\n9 2 0.125\n", "", "7=1|8=1|9=2"),
        ("7 1 3\n8 1 4\n9 2 3\n", "", "asks column"),
        ("# state_id module flow node_id\n1 1 0.5 7\n2 2 0.5 7\n", "", "asks id_column"),
        (
            "#made by a binner\n@Version:0.9.1\n@SampleID:x\n\n@@SEQUENCEID\tBINID\t_LENGTH\na\t1\t5\nb\t1\t6\nc\t2\t5\n",
            "",
            ABC,
        ),
        ("1\t4 \n2\t4 \n3\t5 \n", "", "1=4|2=4|3=5"),
    ]);
}

#[test]
fn labels() {
    check(&[
        ("1\n1\n2\n", "", "1|1|2"),
        ("0\n1\n1\n", "", "0|1|1"),
        (
            "1.000000000000000000e+00\n2.000000000000000000e+00\n",
            "",
            "1.000000000000000000e+00|2.000000000000000000e+00",
        ),
        ("cluster\n1\n1\n2\n", "", "1|1|2"),
        ("1,\n1,\n2,\n", "", "1|1|2"),
        ("B cell\nT cell\nB cell\n", "", "B cell|T cell|B cell"),
        ("cell type\nB cell\nNK\nB cell\nNK\n", "", "B cell|NK|B cell|NK"),
        ("Layer 1\nLayer 2\nLayer 1\n", "", "Layer 1|Layer 2|Layer 1"),
        ("CD4 T\nNaive B\nCD4 B\nCD4 T\n", "", "asks layout"),
        ("CD4 T\nNaive B\nCD4 T\n", "layout=labels", "CD4 T|Naive B|CD4 T"),
        ("#ff0000\n#00ff00\n#ff0000\n", "", "#ff0000|#00ff00|#ff0000"),
        ("1\n#N/A\n1\n", "", "1|?|1"),
        ("1 1 2 2\n", "", "1|1|2|2"),
        ("B cell\n@x y\n", "layout=labels&header=no", "B cell|@x y"),
        ("% a comment\r\n*Vertices 3\r\n 2\r\n 2\r\n 1\r\n\r\n", "", "2|2|1"),
        ("*Partition roles\n*vertices 2\n0\n1\n", "", "0|1"),
    ]);
}

#[test]
fn clusters() {
    check(&[
        ("a b\nc\n", "", "a=0|b=0|c=1"),
        ("1\t2\t3\n4\t5\n6\t7\n8\t9\n", "", "1=0|2=0|3=0|4=1|5=1|6=2|7=2|8=3|9=3"),
        ("a,b,c\nd,,\ne,f,\n", "", "a=0|b=0|c=0|d=1|e=2|f=2"),
        ("1 2 3 4\n5 6 7 8\n", "", "1=0|2=0|3=0|4=0|5=1|6=1|7=1|8=1"),
        ("a b\nc d e\nf g h\n", "", "a=0|b=0|c=1|d=1|e=1|f=2|g=2|h=2"),
        ("OG1: g|1 g|2\nOG2: g|3\n", "", "g|1=OG1|g|2=OG1|g|3=OG2"),
        ("Cluster 1: a, b\nCluster 2: c\n", "", "a=Cluster 1|b=Cluster 1|c=Cluster 2"),
        ("#module 0 size: 2\n1 2 \n#module 1 size: 3\n3 4 5 \n", "", "1=0|2=0|3=1|4=1|5=1"),
        ("x: ['a', 'b']\ny: {3}\n", "", "a=x|b=x|3=y"),
        ("g|1 g|2\ng|3 g|4\n", "layout=clusters", "g|1=0|g|2=0|g|3=1|g|4=1"),
        ("1 2\n3 4\n", "", "asks layout"),
        ("1 2\n3 4\n", "layout=clusters", "1=0|2=0|3=1|4=1"),
        ("1 2\n3 4\n", "layout=table&column=2", "1=2|3=4"),
    ]);
}

#[test]
fn a_layout_that_shows_late_in_the_file() {
    let items = |text: String| one(text, "").unwrap().runs[0].partition.labels.len();
    let pairs: String = (0..3000).map(|at| format!("{} {}\n", 2 * at, 2 * at + 1)).collect();
    assert_eq!(items(pairs.clone() + "6000 6001 6002\n"), 6003);
    assert_eq!(one(pairs + "6000 1\n", "column=2").unwrap().readings[0].items, 3001);
    let singles: String = (0..3000).map(|at| format!("{at}\n")).collect();
    assert_eq!(items(singles + "3000 3001\n"), 3002);
}

#[test]
fn json() {
    check(&[
        (r#"{"a": 1, "b": "1", "c": 2}"#, "", ABC),
        (r#"{"e\u0301": null, "\"": true}"#, "", "é=?|\"=true"),
        ("[1, 1, 123456789012345678901234567890]", "", "1|1|123456789012345678901234567890"),
        (r#"[["a", "b"], [], ["c"]]"#, "", "a=0|b=0|c=2"),
        ("[1, 2]\n[3]\n", "", "1=0|2=0|3=1"),
        (r#"{"1": ["a", "b"], "2": ["c"]}"#, "", ABC),
        (r#"{"a": [1], "b": [1], "c": [2]}"#, "", ABC),
        (r#"{"communities": [[0, 1], [2]], "algorithm": "x", "params": {"seeds": [1]}}"#, "", "0=0|1=0|2=1"),
        (r#"{"membership": [1, 1, 2], "modularity": 0.4}"#, "", "1|1|2"),
        (r#"{"labels": ["a", "b"], "other": ["c"]}"#, "", "a=labels|b=labels|c=other"),
        (r#"{"id": ["a", "b", "c"], "cluster": [1, 1, 2]}"#, "", ABC),
        (r#"{"leiden": {"a": 1, "b": 1, "c": 2}}"#, "", ABC),
        (r#"{"a": {"group": 1}, "b": {"group": 1}, "c": {"group": 2}}"#, "", ABC),
        (r#"[{"id": "a", "group": 1}, {"group": 1, "id": "b"}, {"id": "c"}]"#, "", "a=1|b=1|c=?"),
        (r#"{"nodes": [{"id": "a", "club": 1}, {"id": "b", "club": 1}], "links": []}"#, "", "a=1|b=1"),
        ("{\"id\": \"a\", \"cluster\": 1}\n{\"id\": \"b\", \"cluster\": 1}\n", "", "a=1|b=1"),
        ("```json\n{\"a\": 1}\n```\n", "", "a=1"),
    ]);
}

#[test]
fn infomap_trees() {
    let tree = "# path flow name node_id\n1:1:1 0.4 \"a \"x\"\" 7\n1:2;1; 0.3 \"b\" 8\n2:1 0.3 \"c\" 9\n*Links undirected\n1 2 0.5\n";
    check(&[
        (tree, "", "asks id_column"),
        (tree, "id_column=node_id", "7=1|8=1|9=2"),
        (tree, "id_column=name&level=2", "a \"x\"=1:1|b=1:2|c=2"),
        (tree, "id_column=node_id&level=-1", "7=1:1|8=1:2|9=2"),
        ("1:1 0.5 \"7\" 7\n1:2 0.5 \"8\" 8\n", "level=5", "7=1|8=1"),
        ("1:1 0.5 \"a\"\n2:1 0.5 \"b\"\n", "", "a=1|b=2"),
        ("1:1 0.5 \"a\" 1 7\n2:1 0.5 \"a\" 2 7\n", "", "asks id_column"),
    ]);
}

#[test]
fn cdhit() {
    let file = ">Cluster 0\n0\t9aa, >a.1... *\n1\t8aa, >b... at 98.08%\n>Cluster 1\n0\t7aa, >c>d... *\n";
    check(&[(file, "", "a.1=0|b=0|c>d=1")]);
}

#[test]
fn gml() {
    let file = r#"Creator "a [tool]"
        graph
        [
          # a comment
          node [ id 0 label "Zo&#235; &amp; co" club "Mr. Hi" graphics [ club "no" ] ]
          node [ id 1 label "B" club "Mr. Hi" ]
          node [ id 2 label "C" ]
          edge [ source 0 target 1 club "no" ]
        ]"#;
    check(&[
        (file, "", "asks id_column"),
        (file, "id_column=id", "0=Mr. Hi|1=Mr. Hi|2=?"),
        (file, "id_column=label&column=club", "Zoë & co=Mr. Hi|B=Mr. Hi|C=?"),
        ("graph [ node [ id 0 label \"0\" value 1 ] node [ id 1 label \"1\" value 2 ] ]", "", "0=1|1=2"),
        ("graph [ node [ id 0 label \"a\" ] node [ id 1 label \"b\" ] ]", "id_column=id", "asks column"),
    ]);
}
